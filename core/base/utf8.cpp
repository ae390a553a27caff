#include "core/base/utf8.h"

#include <utf8proc.h>

#include <array>

namespace chartplan::utf8 {
namespace {

utf8proc_category_t category_of(char32_t code) { return utf8proc_category(static_cast<utf8proc_int32_t>(code)); }

}  // namespace

Rune first_beyond_ascii(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
  return size > 0 ? Rune{static_cast<char32_t>(code), static_cast<std::size_t>(size)} : Rune{replacement, 1};
}

Rune last(std::string_view text) {
  for (std::size_t size = 1; size <= 4 && size <= text.size(); ++size) {
    const Rune rune = first(text.substr(text.size() - size));
    if (rune.size == size && !rune.is_invalid()) return rune;
  }
  return {replacement, 1};
}

void append(std::string& out, char32_t code) {
  if (!utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code))) code = replacement;
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  out.append(bytes.begin(), bytes.begin() + size);
}

std::size_t count(std::string_view text) {
  std::size_t runes = 0;
  for (; !text.empty(); ++runes) text.remove_prefix(first(text).size);
  return runes;
}

bool is_valid(std::string_view text) {
  while (!text.empty()) {
    const Rune rune = first(text);
    if (rune.is_invalid()) return false;
    text.remove_prefix(rune.size);
  }
  return true;
}

bool is_space(char32_t code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r');
  const auto category = category_of(code);
  return code == 0x85 || (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

bool is_letter_beyond_ascii(char32_t code) {
  const auto category = category_of(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool is_digit_beyond_ascii(char32_t code) { return category_of(code) == UTF8PROC_CATEGORY_ND; }

bool is_print(char32_t code) {
  if (code < 0x80) return code >= ' ' && code < 0x7F;
  const auto category = category_of(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO;
}

}  // namespace chartplan::utf8
