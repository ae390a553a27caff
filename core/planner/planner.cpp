#include "core/planner/planner.h"

#include <algorithm>
#include <iterator>
#include <span>

#include "core/plan/omission.h"
#include "core/planner/chores.h"
#include "core/planner/cluster_identity.h"
#include "core/planner/comparison.h"
#include "core/planner/dependence.h"
#include "core/planner/fingerprint.h"
#include "core/planner/notices.h"
#include "core/planner/read_back.h"
#include "core/planner/rollback.h"
#include "core/planner/stray_secrets.h"
#include "core/planner/why/causes.h"
#include "core/planner/why/unused_values.h"
#include "core/risk/risks.h"
#include "core/yaml/manifest_cache.h"

namespace chartplan::planner {
namespace {

std::span<const memory::RememberedDraw> remembered_draws(const Situation& situation) {
  const auto& revision = situation.history.wanted ? situation.history.wanted : situation.history.newest;
  return revision && revision->memory ? revision->memory->draws : std::span<const memory::RememberedDraw>();
}

Proposal propose_as_it_stands(const Situation& situation, release::ClusterReads& cluster, Rendering desired) {
  Proposal proposal{.draft = compare_release(situation, cluster, desired), .desired = std::move(desired)};
  proposal.draft.release.rendered = false;
  proposal.draft.chart.digest = situation.chart_digest();
  check_release(situation, cluster, proposal.desired, proposal.draft);
  mark_stray_secrets(situation, proposal.desired.objects, proposal.draft);
  add_notices(situation, proposal.desired.objects, {}, proposal.draft);
  std::ranges::copy(remembered_draws(situation), std::back_inserter(proposal.draws));
  add_expiry_warnings(situation, proposal.draws, proposal.draft);
  return proposal;
}

// The stored manifest would undo what the chart leaves alone, or repeat what it means to be new each time.
bool needs_a_render(const Situation& situation, release::ClusterReads& cluster, const Proposal& stored,
                    const render::DrawTable& remembered) {
  return stored.draft.has_changes() && (has_fleeting_draw(stored.draws) ||
                                        reads_back_its_drift(situation, cluster, stored.draft.changes, remembered));
}

// Little of the work outlives this, so the risks are found in the memory that it leaves.
plan::Plan plan_without_risks(const Request& request, const ProposalReader& read_proposal) {
  const render::Lookahead lookahead(request.inputs, chores_for);
  std::optional<yaml::ManifestCache> cache;
  if (!std::holds_alternative<Offline>(request.against)) cache.emplace();  // which meets each manifest once
  release::ClusterReads cluster(cluster_of(request));
  const Situation situation = survey(request);
  Proposal proposal = propose(situation, cluster, Missing::leave_hole);
  if (proposal.draft.has_changes()) identify_cluster(cluster, proposal.draft);
  add_reasons(situation, cluster, proposal);
  if (request.cluster_may_change && request.needs_chart() && situation.basis == plan::Basis::cluster)
    note_dependence_on_cluster(situation, cluster, memory::table_of(proposal.draws), proposal.draft);
  if (read_proposal) read_proposal(situation, cluster, proposal);
  return redact(proposal.draft);
}

}  // namespace

plan::Plan make_plan(const Request& request, const ProposalReader& read_proposal) {
  plan::Plan plan = risk::with_risks(plan_without_risks(request, read_proposal));
  if (request.omit_unchanged) omit_unchanged(plan);
  return plan;
}

Proposal propose(const Situation& situation, release::ClusterReads& cluster, Missing missing) {
  const Request& request = situation.request;
  if (request.uninstall) return propose_as_it_stands(situation, cluster, {});
  if (request.rollback) return propose_as_it_stands(situation, cluster, wanted_revision(situation));
  if (!request.force_render && !request.redraw && request.rotate.empty()) {
    const render::DrawTable remembered = memory::table_of(remembered_draws(situation));
    if (std::optional<Rendering> stored = find_unchanged(situation, cluster, remembered)) {
      Proposal unchanged = propose_as_it_stands(situation, cluster, std::move(*stored));
      if (!needs_a_render(situation, cluster, unchanged, remembered)) return unchanged;
    }
  }
  return propose_by_rendering(situation, cluster, missing);
}

Proposal propose_by_rendering(const Situation& situation, release::ClusterReads& cluster, Missing missing) {
  Desired desired(situation, cluster, missing);
  plan::Draft draft = compare_release(situation, cluster, desired.rendering());
  if (draft.has_changes() && desired.refresh()) draft = compare_release(situation, cluster, desired.rendering());

  draft.generated = desired.announce(draft.changes);
  compare_crds(situation, cluster, desired.rendering(), draft);
  check_release(situation, cluster, desired.rendering(), draft);
  mark_stray_secrets(situation, desired.rendering().objects, draft);
  add_notices(situation, desired.rendering().objects, desired.rotated_hooks(), draft);

  std::vector<memory::RememberedDraw> draws = desired.next_memory();
  add_expiry_warnings(situation, draws, draft);
  draft.chart.digest = situation.chart_digest();  // last, since a spare core may be at it
  return {std::move(draft), std::move(desired).rendering(), std::move(draws)};
}

void add_reasons(const Situation& situation, release::ClusterReads& cluster, Proposal& proposal) {
  if (!situation.request.needs_chart()) return;
  if (proposal.draft.release.rendered) {
    add_causes(situation, cluster, proposal.desired, proposal.draft);
    proposal.unread_values = note_unused_values(situation, cluster, proposal.desired, proposal.draft);
  } else if (const auto& newest = situation.history.newest; newest && newest->memory) {
    proposal.unread_values = newest->memory->unread_values;
  }
}

}  // namespace chartplan::planner
