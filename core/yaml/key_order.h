// The order in which go-yaml writes keys: other characters before letters, and runs of digits by their value.
#pragma once

#include <string_view>

#include "core/yaml/dialect.h"

namespace chartplan::yaml {

// Not transitive on some mixes of digits and letters, so sort only with std::stable_sort, which stays in bounds.
bool key_precedes(std::string_view a, std::string_view b, Dialect dialect);

}  // namespace chartplan::yaml
