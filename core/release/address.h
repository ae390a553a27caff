// Where an object is in a cluster.
#pragma once

#include <string>

namespace chartplan::release {

struct Address {
  std::string api_version;
  std::string kind;
  std::string namespace_name;  // ignored if the kind is cluster-scoped
  std::string name;
  bool is_sensitive = false;  // its name or namespace comes from a secret, so no error may repeat them
};

}  // namespace chartplan::release
