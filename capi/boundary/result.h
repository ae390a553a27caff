// Writing the JSON of a result.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan::capi {

// An object of these fields and a `format_version`.
std::string result_json(std::vector<Value::Entry> fields);

// An object of these fields and the bytes, as `text` or else as `base64`.
Value content_of(std::string_view bytes, std::vector<Value::Entry> fields = {});

}  // namespace chartplan::capi
