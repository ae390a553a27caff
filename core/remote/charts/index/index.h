// A repository's index, which can list tens of thousands of versions when one is wanted. It is read block by block.
// Other charts are skipped without being parsed, and the wanted ones are parsed a version at a time, so memory does not
// grow with the file.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/remote/charts/cache_file.h"

namespace chartplan::remote::charts {

struct Listing {
  std::string version;
  std::string url;     // may be relative, or empty
  std::string digest;  // empty unless the index has a SHA-256
};

using Index = std::map<std::string, std::vector<Listing>, std::less<>>;

// Those of the named charts that the YAML or JSON from `offset` on lists, without the versions that are malformed.
// Throws `bad_reply` if it is not an index. `subject` names it in errors.
Index read_index(const CacheFile& file, std::uint64_t offset, std::span<const std::string> names,
                 const std::string& subject);

}  // namespace chartplan::remote::charts
