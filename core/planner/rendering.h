// One pass over the chart, as canonical objects.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/manifest/object.h"
#include "core/planner/lookups.h"
#include "core/planner/situation.h"
#include "core/render/cluster_use.h"
#include "core/render/draws.h"
#include "core/value/assumption.h"

namespace chartplan::planner {

struct Rendering {
  manifest::Objects objects;
  Value notes = "";
  bool complete = true;
  std::vector<Assumption> assumptions;
  Notices warnings;

  render::Draws draws;  // as the render filled them
  std::vector<release::Address> lookups;
  OwnObjects own;  // as those saw them
  render::ClusterUse cluster_use;
  manifest::PlainTexts texts;  // unless there are contents

  // Only where everything is known.
  release::Contents contents;
  std::optional<Value> post_renderer_input;  // as memory has it
};

// Down every branch, leaving a hole for each draw that is not remembered, whatever `draws` say. It does not run the
// post-renderer.
Rendering explore_chart(const Situation& situation, release::ClusterReads& cluster, render::Inputs inputs,
                        OwnObjects own, render::Draws draws);

// One execution, for inputs that are all known, with the post-renderer run. It generates what is not remembered.
Rendering render_known(const Situation& situation, release::ClusterReads& cluster, const OwnObjects& own,
                       render::Draws draws);

// What the post-renderer makes of an explored rendering, as far as that can be told.
Rendering post_rendered(const Situation& situation, release::ClusterReads& cluster, const OwnObjects& own,
                        Rendering explored);

}  // namespace chartplan::planner
