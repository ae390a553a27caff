#include "core/template/constants.h"

#include <charconv>
#include <cmath>

#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::tmpl {
namespace {

template <typename Number, typename Format>
std::optional<Number> read_whole(std::string_view digits, Format format) {
  Number number{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, format);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return number;
}

struct Character {
  char32_t code;
  bool is_byte = false;  // \x and octal escapes give a byte, not a code point
};

std::optional<Character> take_escape(std::string_view& text, char quote) {
  constexpr std::string_view letters = "abfnrtv\\";
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\";
  const char letter = text[1];
  if (const auto index = letters.find(letter); index != std::string_view::npos || letter == quote) {
    text.remove_prefix(2);
    return Character{static_cast<char32_t>(letter == quote ? quote : meanings[index])};
  }
  const bool is_octal = is_digit(letter);
  const bool is_byte = is_octal || letter == 'x';
  if (!is_byte && letter != 'u' && letter != 'U') return std::nullopt;
  const std::size_t unicode_size = letter == 'u' ? 6 : 10;
  const std::size_t size = is_byte ? 4 : unicode_size;
  if (text.size() < size) return std::nullopt;
  const auto code = read_whole<std::uint32_t>(text.substr(0, size).substr(is_octal ? 1 : 2), is_octal ? 8 : 16);
  text.remove_prefix(size);
  if (!code || *code > (is_byte ? 0xFF : 0x10FFFF) || (*code >= 0xD800 && *code <= 0xDFFF)) return std::nullopt;
  return Character{*code, is_byte};
}

std::optional<Character> take_character(std::string_view& text, char quote) {
  if (text.starts_with('\\')) return take_escape(text, quote);
  const auto rune = utf8::first(text);
  text.remove_prefix(rune.size);
  return Character{rune.code};
}

Constant whole_constant(std::int64_t number) { return {Value::of_int(number), number, static_cast<double>(number)}; }

// An underscore must stand between digits, or after the prefix of a base.
std::optional<std::string> without_underscores(std::string_view digits, int base, bool has_prefix) {
  const auto is_base_digit = [&](char c) { return base == 16 ? is_alnum(c) && c != 'p' : is_digit(c); };
  std::string out;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    if (digits[at] != '_') {
      out += digits[at];
    } else if (!(at == 0 ? has_prefix : is_base_digit(digits[at - 1])) || at + 1 == digits.size() ||
               !is_base_digit(digits[at + 1])) {
      return std::nullopt;
    }
  }
  return out;
}

int base_of(std::string_view lowered) {
  if (lowered.starts_with("0x")) return 16;
  if (lowered.starts_with("0o")) return 8;
  return lowered.starts_with("0b") ? 2 : 10;
}

}  // namespace

std::optional<Constant> read_string(std::string_view spelling) {
  std::string_view text = spelling.substr(1, spelling.size() - 2);
  if (spelling.starts_with('`')) return Constant{replace_all(text, "\r", "")};
  if (!contains(text, "\\") && utf8::is_valid(text)) return Constant{text};
  std::string out;
  while (!text.empty()) {
    const auto character = take_character(text, '"');
    if (!character) return std::nullopt;
    if (character->is_byte) {
      out += static_cast<char>(character->code);
    } else {
      utf8::append(out, character->code);
    }
  }
  return Constant{out};
}

std::optional<Constant> read_character(std::string_view spelling) {
  std::string_view text = spelling.substr(1, spelling.size() - 2);
  const auto character = text.empty() ? std::nullopt : take_character(text, '\'');
  if (!character || !text.empty()) return std::nullopt;
  return whole_constant(character->code);
}

std::optional<Constant> read_number(std::string_view spelling) {
  const bool is_negative = spelling.starts_with('-');
  const std::string lowered = ascii_lower(spelling.substr(is_negative || spelling.starts_with('+') ? 1 : 0));
  const int base = base_of(lowered);
  const auto digits = without_underscores(std::string_view(lowered).substr(base == 10 ? 0 : 2), base, base != 10);
  if (!digits) return std::nullopt;

  constexpr double int_bound = 0x1p63;
  if (digits->find_first_of(base == 16 ? "p" : ".e") == std::string::npos) {
    const auto size = read_whole<std::uint64_t>(*digits, base == 10 && digits->starts_with('0') ? 8 : base);
    if (size && *size <= std::uint64_t{INT64_MAX} + (is_negative ? 1 : 0)) {
      return whole_constant(static_cast<std::int64_t>(is_negative ? 0 - *size : *size));
    }
    return size && !is_negative ? std::optional(Constant{.as_float = static_cast<double>(*size)}) : std::nullopt;
  }
  const auto size = read_whole<double>(*digits, base == 16 ? std::chars_format::hex : std::chars_format::general);
  if (!size || !std::isfinite(*size) || base < 10) return std::nullopt;
  const double number = is_negative ? -*size : *size;
  Constant constant{.value = Value::of_float(number), .as_float = number};
  if (number == std::trunc(number) && *size < int_bound) constant.as_int = static_cast<std::int64_t>(number);
  return constant;
}

}  // namespace chartplan::tmpl
