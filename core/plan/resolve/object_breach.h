// Holds one object of an apply to its planned change: what is rendered, what it replaces, and what the cluster has.
#pragma once

#include "core/plan/plan.h"
#include "core/plan/resolve/refusal.h"

namespace chartplan::plan {

Breach find_object_breach(const Change& planned, const Change& actual);

}  // namespace chartplan::plan
