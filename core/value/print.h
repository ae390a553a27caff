// Go's fmt and strconv: how values become text. The values must be plain throughout.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/value/value.h"

namespace chartplan {

// %v
void print_value(std::string& out, const Value& value);
std::string print_value(const Value& value);

// fmt.Sprintf
std::string print_formatted(std::string_view format, std::span<const Value> arguments);

// strconv.FormatFloat, for the formats e, E, f, g and G. A negative precision gives the fewest digits that read back.
std::string format_float(double number, char format, int precision = -1);

// strconv.Quote
std::string go_quote(std::string_view text);

}  // namespace chartplan
