// Base64, base32 and checksums. A decoder gives its complaint as its result.
#include <algorithm>
#include <optional>

#include "core/base/budget.h"
#include "core/base/checksums.h"
#include "core/base/digest.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

constexpr std::string_view base32_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
constexpr std::size_t base32_group = 8;

std::string illegal_data(int base, std::size_t offset) {
  return concat("illegal base", base, " data at input byte ", offset);
}

std::string decode_base64(std::string_view text) {
  std::size_t bad_offset = 0;
  auto bytes = from_base64(text, &bad_offset);
  return bytes ? std::move(*bytes) : illegal_data(64, bad_offset);
}

std::string encode_base32(std::string_view bytes) {
  std::string text;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char byte : bytes) {
    bits = (bits << 8U) | static_cast<unsigned char>(byte);
    for (count += 8; count >= 5; count -= 5) text += base32_digits[(bits >> (count - 5)) % 32];
  }
  if (count > 0) text += base32_digits[(bits << (5 - count)) % 32];
  return text.append((base32_group - text.size() % base32_group) % base32_group, '=');
}

// Where Go finds fault with text whose digits end at `end`. It ignores a few bytes after complete padding.
std::optional<std::size_t> base32_fault(std::string_view text, std::size_t end) {
  const std::size_t digits = end % base32_group;
  const std::size_t group_end = end - digits + base32_group;
  if (end == text.size()) return digits == 0 ? std::nullopt : std::optional(end - digits);
  if (text[end] != '=' || digits < 2 || text.size() - end > base32_group) return end;
  if (text.size() < group_end) return text.size();
  if (const std::size_t stray = text.find_first_not_of('=', end); stray < group_end) return stray - 1;
  return digits == 3 || digits == 6 ? std::optional(end) : std::nullopt;
}

std::string decode_base32(std::string_view lines) {
  spend_steps(lines.size() / 16);
  std::string text(lines);
  std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
  const std::size_t end = std::min(text.find_first_not_of(base32_digits), text.size());
  if (const auto fault = base32_fault(text, end)) return illegal_data(32, *fault);
  std::string bytes;
  std::size_t bits = 0;
  unsigned count = 0;
  for (const char digit : std::string_view(text).substr(0, end)) {
    bits = (bits << 5U) | base32_digits.find(digit);
    count += 5;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

template <auto compute>
std::string checksum(std::string_view text) {
  spend_steps(text.size() / 64);
  return concat(compute(text));
}

}  // namespace

void define_encodings(FunctionTable& table) {
  define<to_base64>(table, "b64enc");
  define<decode_base64>(table, "b64dec");
  define<encode_base32>(table, "b32enc");
  define<decode_base32>(table, "b32dec");
  define<checksum<sha1_hex>>(table, "sha1sum");
  define<checksum<sha256_hex>>(table, "sha256sum");
  define<checksum<sha512_hex>>(table, "sha512sum");
  define<checksum<adler32_of>>(table, "adler32sum");
}

}  // namespace chartplan::functions
