// Paths within a chart, which always use slashes.
#pragma once

#include <string_view>

namespace chartplan::chart {

constexpr std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace chartplan::chart
