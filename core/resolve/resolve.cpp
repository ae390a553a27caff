#include "core/resolve/resolve.h"

#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/guess.h"
#include "core/planner/cluster_identity.h"
#include "core/planner/comparison.h"
#include "core/planner/planner.h"
#include "core/resolve/breach.h"
#include "core/resolve/exposure.h"
#include "core/resolve/freeze.h"
#include "core/resolve/next_state.h"
#include "core/resolve/second_plan.h"
#include "core/resolve/secrets.h"
#include "core/risk/risks.h"

namespace chartplan::resolve {
namespace {

using planner::Proposal;
using planner::Request;
using planner::Situation;

void check_known(const Request& request) {
  if (std::holds_alternative<planner::UnknownCluster>(request.against)) {
    throw Error(ErrorCode::invalid_request, "the cluster is still unknown; an apply needs the real one");
  }
  std::vector<std::string> names;
  for (Source& source : sources_of(request.inputs.values)) names.push_back(std::move(source.name));
  if (!names.empty()) {
    throw Error(ErrorCode::invalid_request,
                concat("some inputs are unknown: ", join(names, ", "), "; an apply needs the real value of each"));
  }
}

constexpr auto generate = planner::Missing::generate;

// A plan that was made without guessing may list the same change in other fields, since list items are never matched by
// a secret. Guessing changes no content, so it is enough that the plan holds for a draft that is made as it was.
bool holds_without_guessing(const Situation& situation, release::ClusterReads& cluster, const Plan& planned) {
  std::set<std::string> guesses;
  if (situation.inputs.secrecy.guess) chart::reveal_guessed_texts(situation.inputs.values, guesses);
  if (guesses.empty()) return false;
  Request request = situation.request;
  request.inputs.secrecy.guess = false;
  SecondPlan second(request, planned);
  return !find_breach(planned, propose(survey(request), cluster, generate).draft, second);
}

Proposal propose_as_planned(const Situation& situation, release::ClusterReads& cluster, const Plan* planned) {
  if (planned == nullptr) return propose(situation, cluster, generate);
  Draft now = heading(situation);
  if (!planned->cluster.uid.empty() || !planned->cluster.namespace_uid.empty()) planner::identify_cluster(cluster, now);
  if (auto stale = find_stale(*planned, now)) throw std::move(*stale);
  if (auto exposure = find_unmarked_input(*planned, situation.inputs.values)) throw std::move(*exposure);

  Proposal proposal = propose(situation, cluster, generate);
  SecondPlan second(situation.request, *planned);
  Breach breach = find_breach(*planned, proposal.draft, second);
  // The unknowns turned out to be what the release already has, but the plan promised what only a render gives.
  if (breach && planned->release.rendered && !proposal.draft.release.rendered && situation.request.needs_chart()) {
    proposal = propose_by_rendering(situation, cluster, generate);
    breach = find_breach(*planned, proposal.draft, second);
  }
  if (breach && !holds_without_guessing(situation, cluster, *planned)) throw std::move(*breach);
  return proposal;
}

// A caller that has no cluster, or asks for no check, may never run Helm on the result, or may clear the way first. It
// is stopped only by the state of the release.
void refuse_if_blocked(const Situation& situation, Notices blockers) {
  const Request& request = situation.request;
  if (situation.discovery == nullptr || (!request.runs_helm && request.server_check == planner::ServerCheck::off)) {
    std::erase_if(blockers, [](const Notice& it) {
      return it.code != NoticeCode::pending_revision && it.code != NoticeCode::foreign_object;
    });
  }
  if (!request.ignore_blockers) risk::refuse_as_blocked(blockers);
}

}  // namespace

Resolution resolve(const Request& request, const Plan* planned) {
  check_known(request);
  const Situation situation = survey(request);
  release::ClusterReads cluster(cluster_of(request));
  Proposal proposal = propose_as_planned(situation, cluster, planned);
  if (proposal.draft.has_changes()) planner::identify_cluster(cluster, proposal.draft);
  add_reasons(situation, cluster, proposal);

  Resolution resolution{.plan = risk::with_risks(redact(proposal.draft))};
  request.fail_on.enforce(resolution.plan);
  refuse_if_blocked(situation, proposal.draft.blockers);
  resolution.instructions = instructions_for(situation, resolution.plan);
  resolution.secrets = reveal_secrets(situation, cluster, proposal);
  if (!request.needs_chart()) return resolution;
  release::State state = state_after(situation, cluster, proposal);
  if (proposal.draft.has_changes()) {
    resolution.chart = frozen_chart_for(situation, state);
    resolution.values = release::values_file(state.values);
  }
  resolution.state = release::write_state(state);
  resolution.contents = std::move(state.contents);
  resolution.memory = std::move(state.memory);
  return resolution;
}

}  // namespace chartplan::resolve
