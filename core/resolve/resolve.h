// Turns a request whose inputs are all known into what Helm is to install, if that is what a plan said.
#pragma once

#include <string>
#include <vector>

#include "core/plan/plan.h"
#include "core/planner/request.h"
#include "core/release/documents.h"
#include "core/release/frozen_chart.h"
#include "core/resolve/instructions.h"

namespace chartplan::resolve {

// Everything but `plan` and `instructions` holds secrets.
struct Resolution {
  plan::Plan plan;  // with nothing unknown. Unless it has changes, there is nothing to do.
  Instructions instructions;
  std::vector<std::string> secrets;  // their texts, for keeping them out of what Helm prints

  // The release after the apply. All of these are empty for an uninstall and for a rollback.
  release::Contents contents;
  std::string memory;  // JSON
  std::string state;   // JSON, for PreviousState

  // For `helm upgrade --install --reset-values`. Empty unless the operation is an install or an upgrade.
  release::FrozenChart chart;
  std::string values;  // the user's, as JSON
};

// Draws what is not remembered. `planned` may be null; read_plan() reads a stored one.
// Throws `refused`, with the object and field where there are any, if the plan no longer holds or Helm is blocked, and
// `invalid_request` if an input is still unknown.
Resolution resolve(const planner::Request& request, const plan::Plan* planned);

}  // namespace chartplan::resolve
