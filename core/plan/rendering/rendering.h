// One pass over the chart, as canonical objects.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/plan/objects.h"
#include "core/plan/rendering/lookups.h"
#include "core/plan/situation.h"
#include "core/render/draws.h"

namespace chartplan::plan {

struct Rendering {
  Objects objects;
  Value notes = "";
  bool complete = true;
  std::vector<Assumption> assumptions;
  std::vector<Notice> warnings;

  render::DrawTable draws;  // those that it used; nil where it left a hole
  std::vector<release::Address> lookups;

  // Only where everything is known.
  release::Contents contents;
  std::optional<std::string> post_renderer_input;
};

// Down every branch, leaving a hole for each draw that is not remembered. It does not run the post-renderer.
Rendering explore_chart(Situation& situation, render::Inputs inputs, OwnObjects own, render::DrawTable remembered);

// What will be installed, with the post-renderer run where it can be.
Rendering render_desired(Situation& situation, const OwnObjects& own, const render::Draws& draws);

}  // namespace chartplan::plan
