#include "core/risk/risks.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/path_index.h"
#include "core/risk/checks.h"

namespace chartplan::risk {
namespace {

void note_overwritten_drift(const Transition& object, Notices& risks) {
  const plan::Change& change = *object.change;
  // A Job may have removed itself.
  if (change.action == plan::Action::create && !change.before.is_nil() && object.is_new() &&
      !object.is("batch", "Job")) {
    risks.push_back(
        risk_of(NoticeCode::drift_overwritten, object, {}, true,
                {"was deleted from the cluster, and comes back", "was deleted from the cluster, and may come back"}));
  }
  const auto first = std::ranges::find_if(change.drift, &plan::Drift::reverted);
  if (first == change.drift.end()) return;
  std::vector<std::string> places;
  for (const plan::Drift& drift : change.drift) {
    if (drift.reverted) places.push_back(describe(drift.field.path));
  }
  // What is not known yet may turn out to be what the cluster has.
  const manifest::ByPath fields(change.fields);
  const auto is_open = [](const plan::FieldChange& field) { return has_holes(field.after); };
  const auto is_final = [&](const plan::Drift& drift) {
    return drift.reverted && !fields.any_overlapping(drift.field.path, is_open);
  };
  risks.push_back(risk_of(NoticeCode::drift_overwritten, object, first->field.path,
                          std::ranges::any_of(change.drift, is_final), {"loses", "may lose"},
                          concat(" what was changed in the cluster: ", some_of(places, 2))));
}

}  // namespace

plan::Plan with_risks(plan::Plan plan) {
  Notices& risks = plan.risks;
  if (plan.has_changes()) {
    const SeparateSteps steps;  // so that they take nothing from what a chart may use
    const std::vector<Transition> all = transitions_of(plan);
    note_deletions(all, risks);
    note_regenerated_secrets(plan.generated, all, risks);
    note_exposure(all, risks);
    note_permissions(all, risks);
    for (const Transition& object : all) {
      note_privileges(object, risks);
      if (object.hook != nullptr) continue;
      note_rename(object, risks);
      note_disruption(object, risks);
      note_image_versions(object, risks);
      note_overwritten_drift(object, risks);
    }
  }
  std::ranges::stable_sort(risks, {}, &Notice::code);
  return plan;
}

}  // namespace chartplan::risk
