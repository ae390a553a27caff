// Loading a chart. A malformed one is a `chart` error that names the file. All of a chart, with the archives inside it,
// counts against the limit `archive_bytes`.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/chart/chart.h"

namespace chartplan::chart {

// A folder or a .tgz file.
std::shared_ptr<const Chart> load(const std::string& path);

// The bytes of a .tgz file. `name` stands for it in errors.
std::shared_ptr<const Chart> load_archive(std::string_view bytes, const std::string& name);

struct MemoryFile {
  std::string path;  // from the chart's root, such as "templates/service.yaml"
  std::string content;
};
std::shared_ptr<const Chart> load_files(const std::vector<MemoryFile>& files);

}  // namespace chartplan::chart
