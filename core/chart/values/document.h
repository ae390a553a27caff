// Reading a values file as people save it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/helm_version.h"
#include "core/value/value.h"

namespace chartplan::chart {

// One map for each YAML document; an empty document gives an empty map. Throws `values` with the name and the line, and
// with no part of the text.
std::vector<Value> read_values(std::string_view text, const std::string& name, const HelmVersion& helm);

void check_is_map(const Value& document, const std::string& name);

}  // namespace chartplan::chart
