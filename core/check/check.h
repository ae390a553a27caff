// Turns a comparison of manifests into the truth about the apply: what fails, what does not take effect, and what
// changes unasked. Nothing here changes the cluster.
#pragma once

#include <vector>

#include "core/check/admission.h"
#include "core/check/judgement.h"
#include "core/check/run.h"
#include "core/check/steps.h"
#include "core/plan/plan.h"

namespace chartplan::check {

// Drift that Helm's write would leave as it is must be no reason to apply, or no plan would be empty. This goes by the
// model, and sends nothing.
void settle_drift(const Run& run, plan::Draft& draft);

// Of an install or an upgrade.
class Check {
 public:
  // Asks the server, as far as the options say, and settles the drift by its answers. That may leave nothing to apply.
  Check(const Run& run, plan::Draft& draft);

  // Adds the rest of what it found to the draft.
  void announce();

 private:
  const Run& run_;
  plan::Draft& draft_;
  Admission admission_;
  outcome::Run helm_;
  std::vector<Step> steps_;
  std::vector<Judgement> judgements_;  // one for each step
};

}  // namespace chartplan::check
