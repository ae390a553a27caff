// Where an object describes pods.
#pragma once

#include <vector>

#include "core/risk/transition.h"

namespace chartplan::risk {

// Whether its controller replaces the pods when their template changes.
bool rolls_pods(const Transition& object);

// The `metadata` and `spec` of the pods, in one `side` of the object. Absent if it runs none.
Field pod_of(const Transition& object, const Field& side);

// Init containers too.
std::vector<Field> containers_of(const Field& pod);

// Absent if the pod has no container of the same name.
Field namesake_in(const Field& pod, const Field& container);

}  // namespace chartplan::risk
