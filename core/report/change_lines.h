// Changed fields as lines that read like YAML: each under the keys and list items that lead to it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/plan/plan.h"
#include "core/report/outline.h"
#include "core/value/value.h"

namespace chartplan::report {

struct CommentedChange {
  const plan::FieldChange* field;
  std::string comment;
};

// The changes are in the order of their fields. Their unchanged neighbours are taken from `after`, which may be nil.
std::vector<Line> lines_of_changes(std::span<const CommentedChange> changes, const Value& after);

}  // namespace chartplan::report
