// What a report says about one object. Each gives nothing if there is nothing of its kind to say.
#pragma once

#include <optional>

#include "core/plan/plan.h"
#include "core/plan/report/outline.h"

namespace chartplan::plan::report {

// What the chart and its values change.
std::optional<Entry> change_entry(const Change& change);

// What someone else has changed in the cluster.
std::optional<Entry> drift_entry(const Change& change);

std::optional<Entry> conflict_entry(const Change& change);
std::optional<Entry> hook_entry(const Hook& hook);
std::optional<Entry> crd_entry(const Crd& crd);
std::optional<Entry> generated_entry(const Generated& generated);

}  // namespace chartplan::plan::report
