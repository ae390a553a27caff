// YAML text that holds holes and secrets. A token stands in for each while the text is parsed.
#pragma once

#include <string_view>

#include "core/value/value.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {

using Reader = Value (*)(std::string_view);

// As read(), of a string of any kind. A hole or secret in a scalar marks that part of the scalar. In a key or in a
// structural place, it marks the collection around it. No error repeats a secret.
Value read_marked(const Value& text, Reader reader = read);

}  // namespace chartplan::yaml
