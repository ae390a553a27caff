// UTF-8 as Go reads it: a byte that is not valid is one rune, U+FFFD.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace chartplan::utf8 {

constexpr char32_t replacement = 0xFFFD;

struct Rune {
  char32_t code;
  std::size_t size;

  bool is_invalid() const { return code == replacement && size == 1; }
};

// The text must not be empty.
Rune first_beyond_ascii(std::string_view text);
inline Rune first(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  return lead < 0x80 ? Rune{lead, 1} : first_beyond_ascii(text);
}
Rune last(std::string_view text);

void append(std::string& out, char32_t code);
std::size_t count(std::string_view text);
bool is_valid(std::string_view text);

// As in Go's package unicode.
bool is_space(char32_t code);
bool is_print(char32_t code);

bool is_letter_beyond_ascii(char32_t code);
inline bool is_letter(char32_t code) {
  return code < 0x80 ? (code | 0x20U) >= 'a' && (code | 0x20U) <= 'z' : is_letter_beyond_ascii(code);
}

bool is_digit_beyond_ascii(char32_t code);
inline bool is_digit(char32_t code) { return code < 0x80 ? code >= '0' && code <= '9' : is_digit_beyond_ascii(code); }

}  // namespace chartplan::utf8
