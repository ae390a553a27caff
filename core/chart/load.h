// Loading a chart. A malformed one is a `chart` error that names the file. All of a chart, with the archives inside it,
// counts against the limit `archive_bytes`.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/chart/chart.h"

namespace chartplan::chart {

// Where the symbolic links in a chart's folder may lead. Those in an archive are never followed.
enum class Links : std::uint8_t {
  anywhere,  // as in Helm, with a warning for each that leaves the folder
  inside,
};

// A folder or a .tgz file.
std::shared_ptr<const Chart> load(const std::string& path, Links links = Links::inside);

// The bytes of a .tgz file. `name` stands for it in errors.
std::shared_ptr<const Chart> load_archive(std::string_view bytes, const std::string& name);

struct MemoryFile {
  std::string path;  // from the chart's root, such as "templates/service.yaml"
  std::string content;
};
std::shared_ptr<const Chart> load_files(const std::vector<MemoryFile>& files);

}  // namespace chartplan::chart
