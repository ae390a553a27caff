// Reading a parsed document as Helm reads one into a Go struct: names match in any letter case, a null is as good as
// nothing, and any scalar will do for a string.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::chart {

// Nil if there is no such field, or if `object` is not a map.
const Value& field_of(const Value& object, std::string_view name);

// Nothing unless the value is nil or a plain scalar. It must not be sensitive.
std::optional<std::string> scalar_text(const Value& value);

// "a list", "a map", "a string" and so on, for errors.
std::string_view describe_kind(const Value& value);

}  // namespace chartplan::chart
