// Numbers from text, as Go's strconv reads them. Each function gives nothing for bad syntax or a number too large.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace chartplan {

// With base 0, the text is a Go literal: it may have underscores, and 0b, 0o, 0x or a leading 0 sets the base.
std::optional<std::uint64_t> parse_uint(std::string_view text, int base = 10);
std::optional<std::int64_t> parse_int(std::string_view text, int base = 10);

// A decimal or hexadecimal Go literal with an optional sign, or "inf", "infinity" or "nan" in any case.
std::optional<double> parse_float(std::string_view text);

}  // namespace chartplan
