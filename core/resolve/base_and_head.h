// Plans one chart and its values against another, with no cluster and no saved state: what a pull request would change.
#pragma once

#include "core/plan/plan.h"
#include "core/planner/request.h"

namespace chartplan::resolve {

// The plan of `head` as an upgrade of a release that `base` has made, in memory. What is sensitive on one side is so on
// both, and an unknown at one path is one value. The same requests give the same plan.
// Throws `invalid_request` unless both are offline and name one release.
plan::Plan compare_with_base(planner::Request base, planner::Request head);

// The plan to uninstall that release.
plan::Plan uninstall_base(planner::Request base);

}  // namespace chartplan::resolve
