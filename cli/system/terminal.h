// Standard output and standard error.
#pragma once

#include <string>
#include <string_view>

namespace chartplan::cli {

// Text that is safe for a terminal: only line breaks and tabs are left of its control characters.
std::string escape_controls(std::string_view text);

// To standard output, as it is. Throws if it cannot be written, so that a full disk is not a success.
void print(std::string_view text);

// One message to standard error. It may come from a chart or a server, so its control characters are escaped.
void print_error(std::string_view message);
void print_warning(std::string_view message);
void print_note(std::string_view message);

// Whether standard output is a terminal whose user has not asked to go without colour.
bool terminal_wants_colour();

bool is_utf8(std::string_view text);

}  // namespace chartplan::cli
