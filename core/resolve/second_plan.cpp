#include "core/resolve/second_plan.h"

#include <algorithm>

#include "core/planner/planner.h"
#include "core/planner/unknown_inputs.h"

namespace chartplan::resolve {

const plan::Plan& SecondPlan::get() {
  if (second_) return *second_;
  planner::Request again = request_;
  again.inputs.values = planner::with_unknown_inputs(request_.inputs.values, first_);
  again.server_check = planner::ServerCheck::off;
  if (first_.basis == plan::Basis::unknown_cluster) {
    again.against = planner::UnknownCluster{};
    again.inputs.capabilities = {};
  }
  release::ClusterReads cluster(cluster_of(again));
  return second_.emplace(redact(propose(survey(again), cluster, planner::Missing::leave_hole).draft));
}

bool SecondPlan::fills_in(const Source& source) const {
  // Of a cluster that could be read, a plan lacks only what earlier releases of its set were to put there.
  if (source.kind == Source::Kind::cluster) return first_.basis == plan::Basis::cluster;
  return source.kind == Source::Kind::input &&
         std::ranges::find(first_.unknown_inputs, source.name, &plan::UnknownInput::name) ==
             first_.unknown_inputs.end();
}

}  // namespace chartplan::resolve
