// Resolves a request, and has Helm do exactly that to the cluster that was read.
#pragma once

#include <functional>
#include <string_view>

#include "core/plan/plan.h"
#include "core/planner/request.h"
#include "core/remote/cluster/connection.h"

namespace chartplan::apply {

// None may throw, and none is given a secret.
struct Listener {
  std::function<void(std::string_view stage, bool is_done)> progress;
  std::function<void(const plan::Plan& plan)> final_plan;  // before Helm starts, which a cancellation still prevents
  std::function<void(std::string_view line)> output;       // Helm's
};

// It holds no secret.
struct Applied {
  plan::Plan plan;   // with nothing unknown. Unless it has changes, Helm did not run.
  int revision = 0;  // the newest afterwards, or 0 if the release is gone
};

// The request is against a view of that connection. `planned` may be null.
// Throws what resolve() throws, and then nothing was changed; `helm` if Helm failed; and `cancelled` once Helm has
// stopped.
Applied apply(planner::Request request, const plan::Plan* planned, const remote::Connection& connection,
              const Listener& listener);

}  // namespace chartplan::apply
