#include "core/base/encoding.h"

#include <openssl/evp.h>

#include <array>
#include <cstdint>

namespace chartplan {
namespace {

constexpr auto base64_digits = [] {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> digits{};
  digits.fill(64);
  for (std::uint8_t i = 0; i < 64; ++i) digits[static_cast<unsigned char>(alphabet[i])] = i;
  return digits;
}();

std::size_t skip_breaks(std::string_view text, std::size_t at) {
  while (at < text.size() && (text[at] == '\n' || text[at] == '\r')) ++at;
  return at;
}

// The groups of four digits at the start, which are nearly all of most texts. Returns how many there were.
std::size_t decode_groups(std::string_view text, std::string& out) {
  out.resize((text.size() / 4 * 3) + 2);
  char* const bytes = out.data();
  std::size_t group = 0;
  for (; group < text.size() / 4; ++group) {
    const auto digit = [&](std::size_t at) -> std::uint32_t {
      return base64_digits[static_cast<unsigned char>(text[(group * 4) + at])];
    };
    if ((digit(0) | digit(1) | digit(2) | digit(3)) >= 64) break;
    const std::uint32_t bits = digit(0) << 18U | digit(1) << 12U | digit(2) << 6U | digit(3);
    bytes[group * 3] = static_cast<char>(bits >> 16U);
    bytes[(group * 3) + 1] = static_cast<char>(bits >> 8U);
    bytes[(group * 3) + 2] = static_cast<char>(bits);
  }
  out.resize(group * 3);
  return group;
}

}  // namespace

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string out;
  out.reserve(bytes.size() * 2);
  for (const unsigned char byte : bytes) out += {digits[byte / 16], digits[byte % 16]};
  return out;
}

std::string to_base64(std::string_view bytes) {
  std::string out((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(out.data()), reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return out;
}

// Written out because `b64dec` prints the offset of the fault, which OpenSSL does not report.
std::optional<std::string> from_base64(std::string_view text, std::size_t* bad_offset) {
  const auto fault = [&](std::size_t offset) {
    if (bad_offset != nullptr) *bad_offset = offset;
    return std::nullopt;
  };
  std::string out;
  const std::size_t whole_groups = decode_groups(text, out);
  std::uint32_t bits = 0;
  unsigned digits = 0;  // read of the current group of four
  std::size_t at = skip_breaks(text, whole_groups * 4);
  for (; at < text.size() && text[at] != '='; at = skip_breaks(text, at + 1)) {
    const std::uint8_t digit = base64_digits[static_cast<unsigned char>(text[at])];
    if (digit == 64) return fault(at);
    bits = bits << 6U | digit;
    if (digits > 0) out += static_cast<char>(bits >> (6 - 2 * digits));
    digits = (digits + 1) % 4;
  }
  if (at == text.size()) return digits == 0 ? std::optional(std::move(out)) : fault(at - digits);
  if (digits < 2) return fault(at);
  at = skip_breaks(text, at + 1);
  if (digits == 2) {
    if (at == text.size()) return fault(at);
    if (text[at] != '=') return fault(at - 1);
    at = skip_breaks(text, at + 1);
  }
  return at == text.size() ? std::optional(std::move(out)) : fault(at);
}

}  // namespace chartplan
