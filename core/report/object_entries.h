// What a report says about one object. Each gives nothing if there is nothing of its kind to say.
#pragma once

#include <optional>

#include "core/plan/plan.h"
#include "core/report/bodies.h"
#include "core/report/outline.h"

namespace chartplan::report {

// What the chart and its values change.
std::optional<Entry> change_entry(const plan::Change& change, const Bodies& bodies);

// What someone else has changed in the cluster.
std::optional<Entry> drift_entry(const plan::Change& change, const Bodies& bodies);

// What the write changes unasked.
std::optional<Entry> side_effect_entry(const plan::Change& change, const Bodies& bodies);

std::optional<Entry> conflict_entry(const plan::Change& change);
std::optional<Entry> hook_entry(const plan::Hook& hook, const Bodies& bodies);
std::optional<Entry> crd_entry(const plan::Crd& crd, const Bodies& bodies);

// Those that are not simply kept. With `folds`, the values that meet one fate in the same fields make one entry.
std::vector<Entry> generated_entries(const std::vector<plan::Generated>& values, bool folds);

// What several objects change alike. Names in the namespace `home` go without it.
Entry shared_entry(const SharedChanges::Group& group, const Bodies& bodies, std::string_view home);

// Whether drift_entry() has something to say.
bool has_drifted(const plan::Change& change);

// It is listed as a deletion, but an unknown may yet have the chart render it.
bool may_stay(const plan::Change& change);

}  // namespace chartplan::report
