// What the chart is given that it was not given for the deployed revision. A trial can take each of these back.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/planner/rendering.h"
#include "core/planner/situation.h"
#include "core/planner/why/changed_values.h"

namespace chartplan::planner {

struct Factor {
  Source source;
  std::span<ChangedValue> values = {};  // of an input: one, or all that are under its path

  // Of the cluster, or of Helm.
  std::function<void(render::Inputs&)> restore = {};
  std::optional<render::FileSet> readers = {};  // unset if it may bear on any file

  void undo(render::Inputs& inputs) const;
  // For a chart that refuses the old values.
  void make_unknown(render::Inputs& inputs) const;
};

// Each costs a render. So where very many values have changed, those of one map count as one factor.
std::vector<Factor> factors_of(const Situation& situation, const Rendering& desired, std::span<ChangedValue> values);

}  // namespace chartplan::planner
