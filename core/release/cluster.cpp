#include "core/release/cluster.h"

namespace chartplan::release {

const Resource* Discovery::find(std::string_view api_version, std::string_view kind) const {
  const auto kinds = resources.find(api_version);
  if (kinds == resources.end()) return nullptr;
  const auto resource = kinds->second.find(kind);
  return resource == kinds->second.end() ? nullptr : &resource->second;
}

}  // namespace chartplan::release
