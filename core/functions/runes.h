// Text as runes, and the letter case of a rune as in Go's package unicode.
#pragma once

#include <string>
#include <string_view>

namespace chartplan::functions {

// A byte that is not valid UTF-8 becomes U+FFFD.
std::u32string runes_of(std::string_view text);

char32_t upper_case(char32_t code);
char32_t lower_case(char32_t code);
char32_t title_case(char32_t code);

// Unicode's general category, such as "Lu" or "Pd".
std::string_view category_of(char32_t code);

}  // namespace chartplan::functions
