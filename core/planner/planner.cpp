#include "core/planner/planner.h"

#include <algorithm>

#include "core/planner/comparison.h"
#include "core/planner/fingerprint.h"
#include "core/planner/notices.h"
#include "core/planner/stray_secrets.h"

namespace chartplan::planner {
namespace {

Proposal propose_as_it_stands(const Situation& situation, release::ClusterReads& cluster, Rendering desired) {
  Proposal proposal{.draft = compare_release(situation, cluster, desired), .desired = std::move(desired)};
  proposal.draft.release.rendered = false;
  check_release(situation, cluster, proposal.desired, proposal.draft);
  mark_stray_secrets(situation, proposal.desired.objects, proposal.draft);
  add_notices(situation, proposal.desired.objects, {}, proposal.draft);
  const auto& newest = situation.history.newest;
  if (newest && newest->memory) proposal.draws = newest->memory->draws;
  return proposal;
}

// Running the stored hooks again would reuse names that the chart meant to be new each time.
bool needs_new_hook_names(const Proposal& proposal) {
  return proposal.draft.has_changes() &&
         std::ranges::any_of(proposal.draws, memory::only_names_hooks, &memory::RememberedDraw::landings);
}

}  // namespace

plan::Plan make_plan(const Request& request) {
  release::ClusterReads cluster(cluster_of(request));
  return redact(propose(survey(request), cluster, Missing::leave_hole).draft);
}

Proposal propose(const Situation& situation, release::ClusterReads& cluster, Missing missing) {
  const Request& request = situation.request;
  if (request.uninstall) return propose_as_it_stands(situation, cluster, {});
  if (!request.force_render && request.rotate.empty()) {
    if (std::optional<Rendering> stored = find_unchanged(situation, cluster, recollect(situation).table())) {
      Proposal unchanged = propose_as_it_stands(situation, cluster, std::move(*stored));
      if (!needs_new_hook_names(unchanged)) return unchanged;
    }
  }
  return propose_by_rendering(situation, cluster, missing);
}

Proposal propose_by_rendering(const Situation& situation, release::ClusterReads& cluster, Missing missing) {
  Desired desired(situation, cluster, missing);
  plan::Draft draft = compare_release(situation, cluster, desired.rendering());
  if (draft.has_changes() && desired.refresh()) draft = compare_release(situation, cluster, desired.rendering());

  draft.generated = desired.announce(draft.changes);
  draft.crds = compare_crds(situation, cluster, desired.rendering());
  check_release(situation, cluster, desired.rendering(), draft);
  mark_stray_secrets(situation, desired.rendering().objects, draft);
  add_notices(situation, desired.rendering().objects, desired.rotated_hooks(), draft);

  std::vector<memory::RememberedDraw> draws = desired.next_memory();
  return {std::move(draft), std::move(desired).rendering(), std::move(draws)};
}

}  // namespace chartplan::planner
