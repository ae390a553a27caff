// The user's values that differ from the deployed revision's, and how much of them a plan may show.
//
// A value that nobody marked may still be a secret: one that goes into a Secret is masked there. So text shows only
// where the plan shows it anyway, or where a trial has found what it does and that no Secret holds it. Values
// that are taken back together are all masked if a Secret holds one of them.
#pragma once

#include <optional>
#include <vector>

#include "core/chart/values/path.h"
#include "core/plan/plan.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

struct ChangedValue {
  chart::Path path;  // through maps only
  // Each is unset where there is no such key. They have the marks of their revision and of the request.
  std::optional<Value> before;
  std::optional<Value> after;

  // What trials find.
  bool stays_out_of_secrets = false;
  bool is_a_cause = false;
  struct Effect {
    Value before;
    Value after;
  };
  std::vector<Effect> caused = {};  // each field, and the metadata of each object
};

// The user's values of the deployed revision, with their marks then and now.
Value deployed_values(const Situation& situation);

// In the order of their paths. There must be a deployed revision, with its values.
std::vector<ChangedValue> changed_values(const Situation& situation);

// The member `values` of the draft, which has its causes by now.
std::vector<manifest::FieldChange> shown_values(const Situation& situation, const std::vector<ChangedValue>& values,
                                                const plan::Draft& draft);

}  // namespace chartplan::planner
