// How go-yaml chooses to write a string, which must be UTF-8.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/yaml/dialect.h"

namespace chartplan::yaml {

enum class Style : std::uint8_t { plain, single_quoted, double_quoted, literal };

Style style_of(std::string_view text, Dialect dialect);

// Any other key is written after a question mark.
bool is_simple_key(std::string_view text);

constexpr bool is_line_break(char32_t code) {
  return code == '\n' || code == '\r' || code == 0x85 || code == 0x2028 || code == 0x2029;
}

// Any other character is written as an escape. go-yaml knows nothing beyond the basic plane.
constexpr bool is_printable(char32_t code) {
  return code == '\n' || (code >= 0x20 && code < 0x7F) || (code >= 0xA0 && code <= 0xFFFD && code != 0xFEFF);
}

}  // namespace chartplan::yaml
