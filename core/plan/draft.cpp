#include "core/plan/draft.h"

#include <algorithm>

#include "core/chart/chart.h"
#include "core/plan/changes/compare.h"
#include "core/plan/changes/crds.h"
#include "core/plan/changes/hooks.h"
#include "core/plan/changes/leftovers.h"
#include "core/plan/changes/live.h"
#include "core/plan/draws/recollection.h"
#include "core/plan/installed/fingerprint.h"
#include "core/plan/notices.h"
#include "core/plan/secrets/shown.h"

namespace chartplan::plan {
namespace {

using Missing = render::Draws::Missing;

Operation operation_of(const Situation& situation, const Plan& plan, const std::vector<Change>& hooks) {
  const bool may_exist = situation.baseline.newest || situation.basis == Basis::unknown_cluster;
  if (situation.request.uninstall) return may_exist ? Operation::uninstall : Operation::none;
  if (!may_exist) return Operation::install;
  if (situation.basis == Basis::unknown_cluster) return Operation::install_or_upgrade;
  const bool differs =
      std::ranges::any_of(plan.changes, &Change::matters) || std::ranges::any_of(hooks, &Change::matters);
  const bool is_settled = situation.baseline.status == release::Status::deployed;
  return differs || !plan.complete || !is_settled || situation.request.force ? Operation::upgrade : Operation::none;
}

// All of a plan but its CRDs, generated values and notices.
Plan compare_release(Situation& situation, const Rendering& desired) {
  const manifest::IgnoreRules ignore(situation.request.ignore);
  const Objects nothing;
  // Helm upgrades from the last revision that succeeded, but uninstalls the newest.
  const auto& revision = situation.request.uninstall ? situation.baseline.newest : situation.baseline.deployed;
  const Objects& old = revision ? revision->objects : nothing;

  Plan plan = heading(situation);
  plan.complete = desired.complete && situation.basis != Basis::unknown_cluster;
  plan.changes = compare(old.manifests, desired.objects.manifests, desired.complete, ignore);
  for (Change& change : plan.changes) apply_keep_policy(change.before, situation.request.uninstall, change);
  if (situation.cluster != nullptr) compare_with_cluster(situation, ignore, plan.changes);

  std::vector<Change> hooks = compare(old.hooks, desired.objects.hooks, desired.complete, ignore);
  plan.release.operation = operation_of(situation, plan, hooks);
  plan.hooks = schedule_hooks(std::move(hooks), situation.request.no_hooks ? Operation::none : plan.release.operation);
  if (plan.has_changes()) {
    plan.notes = desired.notes;
  } else {
    for (Change& change : plan.changes) change.conflicts.clear();
  }
  plan.assumptions = desired.assumptions;
  plan.warnings = desired.warnings;
  add_leftovers(situation, ignore, plan);
  return plan;
}

Draft finished(const Situation& situation, Draft draft) {
  add_notices(situation, draft.desired.objects, draft.plan);
  return draft;
}

Draft draft_without_rendering(Situation& situation, Rendering desired) {
  Draft draft{.plan = compare_release(situation, desired), .desired = std::move(desired)};
  draft.plan.release.rendered = false;
  const auto& newest = situation.baseline.newest;
  if (newest && newest->memory) draft.draws = newest->memory->draws;
  return finished(situation, std::move(draft));
}

// Running the stored hooks again would reuse names that the chart meant to be new each time.
bool needs_new_hook_names(const Draft& draft) {
  return draft.plan.has_changes() &&
         std::ranges::any_of(draft.draws, [](const auto& draw) { return only_names_hooks(draw.landings); });
}

// A replayed or generated value is plain text that remembers no origin, so only holes can show where draws land.
Landings trace_draws(Situation& situation, const Rendering& rendering, const OwnObjects& own) {
  const auto is_hole = [](const auto& draw) { return draw.second.is_nil(); };
  if (rendering.draws.empty()) return {};
  if (std::ranges::all_of(rendering.draws, is_hole) && !situation.request.post_renderer)
    return find_landings(rendering.objects);
  return find_landings(explore_chart(situation, situation.inputs, own, {}).objects);
}

}  // namespace

Plan heading(const Situation& situation) {
  const Baseline& baseline = situation.baseline;
  Plan plan{.basis = situation.basis,
            .helm_version = std::string(situation.inputs.helm->version),
            .release = {.name = situation.inputs.release.name,
                        .namespace_name = situation.namespace_name(),
                        .revision = baseline.newest_number,
                        .status = baseline.newest_number > 0 ? baseline.status : release::Status::unknown,
                        .deployed_revision = baseline.deployed_number,
                        .made_outside = situation.cluster != nullptr && baseline.newest && !baseline.newest->memory}};
  plan.ignore = situation.request.ignore;
  for (manifest::MarkedField& field : manifest::marked_fields(situation.request.inputs.values)) {
    if (field.marks.holes && field.marks.secrets) plan.sensitive_unknowns.push_back(std::move(field.pointer));
  }
  if (!situation.request.uninstall) {
    const chart::Metadata& metadata = situation.inputs.chart->metadata;
    plan.chart = {metadata.name, metadata.version, metadata.app_version, situation.chart_digest,
                  situation.request.origin};
  }
  if (baseline.deployed) plan.chart.deployed_version = baseline.deployed->chart.metadata["version"].string_or();
  return plan;
}

Draft draft_by_rendering(Situation& situation, Missing missing) {
  Recollection recollection(situation);
  const OwnObjects own = recollection.own_objects();
  Rendering desired = render_desired(situation, own, {.missing = missing, .remembered = recollection.table()});
  const Landings landings = trace_draws(situation, desired, own);
  if (recollection.follow(desired, landings)) {
    desired = render_desired(situation, own, {.missing = missing, .remembered = recollection.table()});
  }
  Plan plan = compare_release(situation, desired);
  if (plan.has_changes() && recollection.refresh(desired, landings)) {
    desired = render_desired(situation, own, {.missing = missing, .remembered = recollection.table()});
    plan = compare_release(situation, desired);
  }
  plan.generated = recollection.announce(desired, landings, plan.changes);
  plan.crds = compare_crds(situation, desired.objects.crds, manifest::IgnoreRules(situation.request.ignore));
  std::vector<release::RememberedDraw> draws = recollection.next_memory(desired, landings);
  return finished(situation, {std::move(plan), std::move(desired), std::move(draws)});
}

Draft draft(Situation& situation, Missing missing) {
  const Request& request = situation.request;
  if (request.uninstall) return draft_without_rendering(situation, {});
  if (!request.force && request.rotate.empty()) {
    if (std::optional<Rendering> stored = find_unchanged(situation, Recollection(situation).table())) {
      Draft unchanged = draft_without_rendering(situation, std::move(*stored));
      if (!needs_new_hook_names(unchanged)) return unchanged;
    }
  }
  return draft_by_rendering(situation, missing);
}

Plan plan(const Request& request) {
  Situation situation(request);
  Plan result = draft(situation, Missing::leave_hole).plan;
  scrub(result);
  return result;
}

}  // namespace chartplan::plan
