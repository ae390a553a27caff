// The work that plan() and resolve() share: decides what the release should be, and compares that with what it is.
#pragma once

#include <optional>
#include <vector>

#include "core/plan/plan.h"
#include "core/plan/rendering/rendering.h"
#include "core/plan/situation.h"
#include "core/release/memory.h"
#include "core/render/draws.h"

namespace chartplan::plan {

struct Draft {
  Plan plan;  // its secrets are still real
  Rendering desired;
  std::vector<release::RememberedDraw> draws;  // to remember; complete only if none was left a hole
};

// What a plan says before anything is rendered: the release, its revision and the chart.
Plan heading(const Situation& situation);

Draft draft(Situation& situation, render::Draws::Missing missing);

// The same, but it renders even if the request asks for what the release already is.
Draft draft_by_rendering(Situation& situation, render::Draws::Missing missing);

}  // namespace chartplan::plan
