#include "core/template/constants.h"

#include <cmath>

#include "core/base/numbers.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::tmpl {
namespace {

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
  const auto code = parse_uint(text.substr(0, size).substr(is_octal ? 1 : 2), is_octal ? 8 : 16);
  text.remove_prefix(size);
  if (!code || *code > (is_byte ? 0xFF : 0x10FFFF) || (*code >= 0xD800 && *code <= 0xDFFF)) return std::nullopt;
  return Character{static_cast<char32_t>(*code), is_byte};
}

std::optional<Character> take_character(std::string_view& text, char quote) {
  if (text.starts_with('\\')) return take_escape(text, quote);
  const auto rune = utf8::first(text);
  text.remove_prefix(rune.size);
  return Character{rune.code};
}

Constant whole_constant(std::int64_t number) { return {Value::of_int(number), number, static_cast<double>(number)}; }

}  // namespace

std::optional<Constant> read_string(std::string_view spelling) {
  std::string_view text = spelling.substr(1, spelling.size() - 2);
  if (spelling.starts_with('`')) return Constant{replace_all(text, "\r", "")};
  const bool is_valid = utf8::is_valid(text);
  if (is_valid && !contains(text, "\\")) return Constant{text};
  std::string out;
  while (!text.empty()) {
    if (is_valid && !text.starts_with('\\')) {
      out += take_bytes(text, text.find('\\'));
      continue;
    }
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
  if (const auto whole = parse_int(spelling, 0)) return whole_constant(*whole);
  if (const auto large = parse_uint(spelling, 0)) return Constant{.as_float = static_cast<double>(*large)};
  const auto number = parse_float(spelling);
  if (!number || spelling.find_first_of(".eEpP") == std::string_view::npos) return std::nullopt;
  Constant constant{.value = Value::of_float(*number), .as_float = number};
  if (*number == std::trunc(*number) && std::abs(*number) < 0x1p63)
    constant.as_int = static_cast<std::int64_t>(*number);
  return constant;
}

}  // namespace chartplan::tmpl
