// What the release should be: the chart rendered with the generated values that the release remembers.
#pragma once

#include <set>
#include <vector>

#include "core/memory/recollection.h"
#include "core/plan/plan.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"
#include "core/release/cluster_reads.h"

namespace chartplan::planner {

// What becomes of a draw that is not remembered.
using Missing = render::Draws::Missing;

class Desired {
 public:
  // Renders until each remembered value is with the call that it belongs to.
  Desired(const Situation& situation, release::ClusterReads& cluster, Missing missing);

  const Rendering& rendering() const& { return rendering_; }
  Rendering rendering() && { return std::move(rendering_); }

  // Draws again what each change draws anew, such as the clock. Returns whether there is any of that.
  bool refresh();

  std::vector<plan::Generated> announce(const std::vector<plan::DraftChange>& changes) const;
  std::set<manifest::ObjectKey> rotated_hooks() const { return recollection_.hooks_with_rotated_values(present()); }
  std::vector<memory::RememberedDraw> next_memory() const { return recollection_.next_memory(present()); }

 private:
  bool render_if_it_draws_nothing();
  void explore_until_settled();
  void finish();
  memory::Present present() const { return {rendering_.draws, rendering_.objects, rendering_.notes}; }

  const Situation& situation_;
  release::ClusterReads& cluster_;
  Missing missing_;
  memory::Recollection recollection_;
  OwnObjects own_;
  Rendering rendering_;
};

}  // namespace chartplan::planner
