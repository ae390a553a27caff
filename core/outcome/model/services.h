// The addresses and ports that the API server assigns to a Service, and keeps or drops as the Service changes.
#pragma once

#include "core/outcome/objects.h"
#include "core/value/value.h"

namespace chartplan::outcome {

// Both have their defaults. What the server would assign anew is left out.
Value with_assigned_values(const Value& before, const Value& after);

void check_cluster_ip(const Value& before, const Value& after, Findings& findings);

}  // namespace chartplan::outcome
