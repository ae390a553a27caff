#include "core/release/cluster.h"

#include <charconv>

#include "core/base/strings.h"

namespace chartplan::release {

int Discovery::minor_number() const {
  const std::vector<std::string_view> parts = split(git_version, ".");
  int number = 0;
  if (parts.size() > 1) std::from_chars(parts[1].begin(), parts[1].end(), number);
  return number;
}

const Resource* Discovery::find(std::string_view api_version, std::string_view kind) const {
  const auto kinds = resources.find(api_version);
  if (kinds == resources.end()) return nullptr;
  const auto resource = kinds->second.find(kind);
  return resource == kinds->second.end() ? nullptr : &resource->second;
}

std::vector<Verdict> Cluster::dry_run(std::span<const Write> writes) {
  return {writes.size(), Undecided{Undecided::Why::cannot_ask, "the cluster can only be read"}};
}

}  // namespace chartplan::release
