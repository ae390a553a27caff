// Parsing a request. Unlike the reader of Helm's dialect, it repairs nothing and its errors quote nothing.
#pragma once

#include <string_view>

#include "core/value/value.h"

namespace chartplan::capi {

// Every number is a float64. Throws `invalid_request`, with the field in which the text stops being JSON in UTF-8, or
// in which a key is repeated. `name` stands for the text as a whole.
Value parse_request(std::string_view text, std::string_view name);

}  // namespace chartplan::capi
