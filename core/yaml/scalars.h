// A scalar's way from the parser to a template: go-yaml gives it a type, and Helm then sends it through JSON.
#pragma once

#include <string_view>

#include "core/value/value.h"

namespace chartplan::yaml {

// A scalar with an explicit tag, as go-yaml decodes it. Throws if the text does not fit the tag.
Value decode_tagged(std::string_view tag, std::string_view text);

// A decoded scalar as a value, where every number is a float64.
Value as_json_value(Value decoded);

// Whether it is an int64 beyond 2^53, where float64 no longer has every integer.
bool is_large_integer(const Value& decoded);

// A decoded scalar as a key, which is a string; nil if Helm takes no key of that type.
Value as_json_key(Value decoded);

}  // namespace chartplan::yaml
