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

// Whether both sides can be shown as text, and one has several lines.
bool changes_block_text(const plan::FieldChange& change);

// For such a change: a line with the lead, and under it the lines that differ, with that many on each side.
void add_line_diff(std::vector<Line>& lines, std::size_t indent, std::string_view lead, const plan::FieldChange& change,
                   std::size_t context);

// What to say of the secrets in a change whose public text changes too, or "".
std::string_view comment_on_secrets(const plan::FieldChange& change);

constexpr std::string_view hidden_change = "the hidden value changes";

}  // namespace chartplan::report
