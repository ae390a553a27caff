// Sprig's random strings, numbers and UUIDs. Every possible result is equally likely.
#include <algorithm>
#include <cstring>
#include <limits>
#include <random>
#include <vector>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/functions/generated/generated.h"

namespace chartplan::functions {
namespace {

// random_bytes() in the shape that the standard library wants, asked for many words at a time.
class SecureGenerator {
 public:
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

  result_type operator()() {
    spend_steps();
    if (unused_.empty()) unused_ = random_bytes(64 * sizeof(result_type));
    result_type word = 0;
    std::memcpy(&word, &unused_[unused_.size() - sizeof word], sizeof word);
    unused_.resize(unused_.size() - sizeof word);
    return word;
  }

 private:
  std::string unused_;
};

constexpr bool is_printable_ascii(char c) { return c >= ' ' && c <= '~'; }

template <bool (*is_wanted)(char)>
std::string random_text(std::int64_t count) {
  const auto size = static_cast<std::size_t>(std::max<std::int64_t>(count, 0));
  check_string_size(size);
  spend_steps(size);
  std::string text;
  while (text.size() < size) {
    for (const char byte : random_bytes(256)) {
      const auto c = static_cast<char>(static_cast<unsigned char>(byte) % 128);
      if (is_wanted(c) && text.size() < size) text += c;
    }
  }
  return text;
}

std::string rand_bytes(std::int64_t count) {
  if (count < 0) fail("runtime error: makeslice: len out of range");
  const auto size = static_cast<std::size_t>(count);
  check_string_size((size + 2) / 3 * 4);
  return to_base64(random_bytes(size));
}

std::int64_t rand_int(std::int64_t least, std::int64_t bound) {
  std::int64_t choices = 0;
  if (__builtin_sub_overflow(bound, least, &choices) || choices <= 0) fail("invalid argument to Intn");
  SecureGenerator generator;
  return std::uniform_int_distribution<std::int64_t>(least, bound - 1)(generator);
}

std::string uuid_v4() {
  std::string hex = to_hex(random_bytes(17));
  hex[12] = '4';
  hex[16] = "89ab"[std::stoi(hex.substr(32), nullptr, 16) % 4];
  return concat(hex.substr(0, 8), '-', hex.substr(8, 4), '-', hex.substr(12, 4), '-', hex.substr(16, 4), '-',
                hex.substr(20, 12));
}

std::string shuffle_text(std::string_view text) {
  spend_steps(text.size());
  std::vector<char32_t> runes;
  while (!text.empty()) {
    const utf8::Rune rune = utf8::first(text);
    runes.push_back(rune.code);
    text.remove_prefix(rune.size);
  }
  std::shuffle(runes.begin(), runes.end(), SecureGenerator());
  std::string out;
  for (const char32_t rune : runes) utf8::append(out, rune);
  return out;
}

}  // namespace

void define_random(FunctionTable& table) {
  define_draw<random_text<is_alpha>>(table, "randAlpha");
  define_draw<random_text<is_alnum>>(table, "randAlphaNum");
  define_draw<random_text<is_printable_ascii>>(table, "randAscii");
  define_draw<random_text<is_digit>>(table, "randNumeric");
  define_draw<rand_bytes>(table, "randBytes");
  define_draw<rand_int>(table, "randInt");
  define_draw<uuid_v4>(table, "uuidv4");
  define_draw<shuffle_text>(table, "shuffle");
}

}  // namespace chartplan::functions
