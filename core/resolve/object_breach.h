// Holds one object of an apply to its planned change: what is rendered, what it replaces, and what the cluster has.
#pragma once

#include "core/plan/plan.h"
#include "core/resolve/refusal.h"

namespace chartplan::resolve {

Breach find_object_breach(const Change& planned, const DraftChange& actual);

}  // namespace chartplan::resolve
