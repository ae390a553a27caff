// Decides what a release should be, and compares that with what it is. Start reading at propose_by_rendering().
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/memory/memory.h"
#include "core/plan/plan.h"
#include "core/planner/desired.h"
#include "core/planner/rendering.h"
#include "core/planner/request.h"
#include "core/planner/situation.h"
#include "core/release/cluster_reads.h"

namespace chartplan::planner {

// The work that planning and resolving share. All its secrets are real.
struct Proposal {
  plan::Draft draft;
  Rendering desired;
  std::vector<memory::RememberedDraw> draws;                   // to remember; complete only if none was left a hole
  std::optional<std::vector<std::string>> unread_values = {};  // to remember; set by add_reasons()
};

// For a caller that needs more than the plan shows.
using ProposalReader = std::function<void(const Situation&, release::ClusterReads&, const Proposal&)>;

// Reads no clock and draws no random number. Throws if the chart fails or something cannot be read.
plan::Plan make_plan(const Request& request, const ProposalReader& read_proposal = {});

Proposal propose(const Situation& situation, release::ClusterReads& cluster, Missing missing);

// The same, but it renders even if the request asks for what the release already is.
Proposal propose_by_rendering(const Situation& situation, release::ClusterReads& cluster, Missing missing);

// Says why: what caused each change, and which values nothing reads. None of that changes what is applied.
void add_reasons(const Situation& situation, release::ClusterReads& cluster, Proposal& proposal);

}  // namespace chartplan::planner
