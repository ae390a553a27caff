// Numbers as Go's JSON and YAML libraries read and write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::yaml {

// A sign, digits with an optional point, and an optional exponent. Nothing if the text is not that, or is too large.
std::optional<double> parse_decimal(std::string_view text);

// An integer or a float, as encoding/json writes it. Throws for infinity and NaN, which JSON lacks.
void append_json_number(std::string& out, const Value& number);

// A float as go-yaml writes it: 1.5, 1e+06, .inf.
std::string yaml_float(double number);

}  // namespace chartplan::yaml
