// The files of a chart's folder, in Helm's order, without those that .helmignore names.
// Only regular files are opened, so a pipe or a device is an error and never a wait.
#pragma once

#include <string>
#include <vector>

#include "core/base/notice.h"
#include "core/chart/chart.h"
#include "core/chart/load.h"
#include "core/chart/loading/allowance.h"

namespace chartplan::chart {

bool is_folder(const std::string& path);
std::size_t size_if_regular(const std::string& path);  // 0 for anything else, a link too

std::vector<File> read_folder(const std::string& root, Links links, Allowance& allowance, Notices& warnings);

}  // namespace chartplan::chart
