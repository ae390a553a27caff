// A request, with all that is settled before the first render: what is installed, and what the chart will be given.
// No step changes it.
#pragma once

#include <string>

#include "core/installed/history.h"
#include "core/manifest/ignore.h"
#include "core/manifest/scopes.h"
#include "core/plan/plan.h"
#include "core/planner/request.h"

namespace chartplan::planner {

struct Situation {
  const Request& request;
  const plan::Basis basis;
  const release::Discovery* const discovery;  // null unless the basis is `cluster`
  const manifest::Scopes scopes;
  const manifest::IgnoreRules ignore;
  const installed::History history;

  const render::Inputs inputs;  // with the revision, the capabilities and the reused values, but no lookup yet
  const bool carries_old_values;
  const bool server_side;  // how Helm will apply

  const std::string& namespace_name() const { return inputs.release.namespace_name; }
  std::string chart_digest() const;  // empty if there is no chart

  // Null unless the old side is a base with unknowns, for which the history has only stand-ins.
  const compare::OpenSide* open_side() const {
    const auto* state = std::get_if<PreviousState>(&request.against);
    return state != nullptr ? state->open.get() : nullptr;
  }
};

// Reads the release's history. The request must outlive the result.
Situation survey(const Request& request);

// Null unless the request has one that can be read.
release::Cluster* cluster_of(const Request& request);

}  // namespace chartplan::planner
