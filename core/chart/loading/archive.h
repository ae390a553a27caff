// The files of a packed chart.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/chart/chart.h"
#include "core/chart/loading/allowance.h"

namespace chartplan::chart {

// The paths lose their first part, which is the chart's folder. `name` stands for the archive in errors.
std::vector<File> unpack(std::string_view bytes, const std::string& name, Allowance& allowance);

}  // namespace chartplan::chart
