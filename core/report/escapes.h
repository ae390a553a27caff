// Keeps foreign text from acting on whatever shows it.
#pragma once

#include <string>
#include <string_view>

namespace chartplan::report {

// Writes as escapes all that is not visible text: control characters, C1 included, line breaks, invisible formatting
// such as bidirectional overrides, and bytes that are not UTF-8.
std::string printable(std::string_view text);

// For the content of an element.
std::string escape_html(std::string_view text);

}  // namespace chartplan::report
