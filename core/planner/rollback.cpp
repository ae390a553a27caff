#include "core/planner/rollback.h"

#include "core/compare/immutable.h"
#include "core/manifest/pairing.h"
#include "core/planner/comparison.h"
#include "core/planner/old_render.h"
#include "core/risk/risks.h"

namespace chartplan::planner {

Rendering wanted_revision(const Situation& situation) {
  const installed::Revision& wanted = *situation.history.wanted;
  const auto witnessed = with_witnesses(situation, wanted, {});
  return {.objects = marked_by(witnessed ? *witnessed : wanted.objects, {}), .contents = wanted.contents};
}

plan::Plan compare_revisions(const Request& request) {
  const Situation situation = survey(request);
  release::ClusterReads no_cluster(nullptr);
  const Rendering wanted = wanted_revision(situation);
  plan::Draft draft = compare_release(situation, no_cluster, wanted);
  for (plan::DraftChange& change : draft.changes) compare::flag_immutable(change);
  for (plan::DraftHook& hook : draft.hooks) hook.runs = false;
  draft.basis = plan::Basis::manifests;
  draft.release = {.operation = draft.release.operation, .rendered = false};
  return risk::with_risks(redact(draft));
}

}  // namespace chartplan::planner
