// One pass over the chart, as canonical objects.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/manifest/object.h"
#include "core/planner/lookups.h"
#include "core/planner/situation.h"
#include "core/render/draws.h"
#include "core/value/assumption.h"

namespace chartplan::planner {

struct Rendering {
  manifest::Objects objects;
  Value notes = "";
  bool complete = true;
  std::vector<Assumption> assumptions;
  Notices warnings;

  render::DrawTable draws;  // those that it used; nil where it left a hole
  std::vector<release::Address> lookups;

  // Only where everything is known.
  release::Contents contents;
  std::optional<Value> post_renderer_input;  // as memory has it
};

// Down every branch, leaving a hole for each draw that is not remembered. It does not run the post-renderer.
Rendering explore_chart(const Situation& situation, release::ClusterReads& cluster, render::Inputs inputs,
                        OwnObjects own, render::DrawTable remembered);

// What will be installed, with the post-renderer run where it can be.
Rendering render_desired(const Situation& situation, release::ClusterReads& cluster, const OwnObjects& own,
                         const render::Draws& draws);

}  // namespace chartplan::planner
