// Tells which text of an apply its plan's unknowns put there. The apply's request is planned once more, with those
// unknown again. What shows as known in that plan is not their doing, so the first plan must have shown it too.
#pragma once

#include <optional>

#include "core/plan/plan.h"
#include "core/planner/request.h"

namespace chartplan::resolve {

class SecondPlan {
 public:
  // Both must outlive it.
  SecondPlan(const planner::Request& request, const plan::Plan& first) : request_(request), first_(first) {}

  // It is made on the first call, and sends no dry run.
  const plan::Plan& get();

  // Whether the first plan waited for this and the second does not, so that the two cannot be compared where it went.
  bool fills_in(const Source& source) const;

 private:
  const planner::Request& request_;
  const plan::Plan& first_;
  std::optional<plan::Plan> second_;
};

}  // namespace chartplan::resolve
