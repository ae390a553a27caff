// Whether the objects of a kind live in a namespace.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::manifest {

// Knows the built-in kinds from the start. What is added later takes precedence.
class Scopes {
 public:
  // From a cluster's discovery.
  void add(std::string_view group, std::string_view kind, bool is_namespaced);

  // From a chart. Does nothing unless the object is a CustomResourceDefinition with a known, public kind and scope.
  void add_definition(const Value& object);

  // Unset for a kind that nothing has defined.
  std::optional<bool> is_namespaced(std::string_view group, std::string_view kind) const;

 private:
  std::map<std::string, bool> added_;
};

}  // namespace chartplan::manifest
