// Reads a tar archive that is in memory: the old, POSIX and GNU formats, with long names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chartplan::chart {

struct TarEntry {
  std::string name;          // as written, so it may lead anywhere
  std::string_view content;  // empty for a link or a device
};

// Every entry but the folders. Throws `chart`, with no location.
std::vector<TarEntry> read_tar(std::string_view archive);

}  // namespace chartplan::chart
