// Reading an entry of a map or a field of a struct, when the holder may be unknown or sensitive.
#pragma once

#include <string_view>

#include "core/value/value.h"

namespace chartplan::tmpl {

// `holder` is a map, or a hole that may be one. An absent key gives the zero value of the map's elements.
Value entry_of(const Value& holder, std::string_view key);

// As `.name` does, methods aside. Throws where Go fails.
Value field_of(const Value& holder, std::string_view name);

}  // namespace chartplan::tmpl
