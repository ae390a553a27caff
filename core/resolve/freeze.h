// The chart that Helm is handed, made as much like the real one as is safe.
#pragma once

#include "core/planner/situation.h"
#include "core/release/frozen_chart.h"
#include "core/release/state.h"

namespace chartplan::resolve {

// `state` is the release after the apply. If Helm runs next, the chart fails in any revision but the planned one.
release::FrozenChart frozen_chart_for(const planner::Situation& situation, const release::State& state);

}  // namespace chartplan::resolve
