// Bytes in a request: an object's `text`, `base64` or `file`.
#pragma once

#include <optional>
#include <string>

#include "capi/request/fields.h"

namespace chartplan::capi {

// Unset if the object has none of the three.
std::optional<std::string> read_optional_content(Fields& object);
std::string read_content(Fields& object);

// Of an object that has nothing else.
std::string read_content(const Field& object);

// The same as UTF-8, from any encoding that a values file may have.
std::string read_text(const Field& object);

}  // namespace chartplan::capi
