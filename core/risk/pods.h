// Where an object describes pods.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/risk/transition.h"

namespace chartplan::risk {

// Whether its controller replaces the pods when their template changes.
bool rolls_pods(const Transition& object);

// The `metadata` and `spec` of the pods, in one `side` of the object. Absent if it runs none.
Field pod_of(const Transition& object, const Field& side);

// Init containers too.
std::vector<Field> containers_of(const Field& pod);

class ContainersByName {
 public:
  explicit ContainersByName(const Field& pod);

  // The first that has the same name, or is hidden and so may have. Absent if there is none.
  Field namesake_of(const Field& container) const;

 private:
  std::map<std::string, Field> named_;  // those before the first that is hidden
  Field hidden_;
};

}  // namespace chartplan::risk
