// What a report says about one object. Each gives nothing if there is nothing of its kind to say.
#pragma once

#include <optional>

#include "core/plan/plan.h"
#include "core/report/outline.h"

namespace chartplan::report {

// What the chart and its values change.
std::optional<Entry> change_entry(const plan::Change& change);

// What someone else has changed in the cluster.
std::optional<Entry> drift_entry(const plan::Change& change);

// What the write changes unasked.
std::optional<Entry> side_effect_entry(const plan::Change& change);

std::optional<Entry> conflict_entry(const plan::Change& change);
std::optional<Entry> hook_entry(const plan::Hook& hook);
std::optional<Entry> crd_entry(const plan::Crd& crd);
std::optional<Entry> generated_entry(const plan::Generated& generated);

}  // namespace chartplan::report
