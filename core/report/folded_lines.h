// Changed fields and new values in few lines: a path in place of its parents, short lists and maps on one line, JSON
// and YAML in strings by their structure, and long text around what differs.
//
// Every field that it is given is named. Only the text inside a string is ever left out, and then it is counted.
#pragma once

#include <span>
#include <vector>

#include "core/report/change_lines.h"
#include "core/report/outline.h"

namespace chartplan::report {

// As lines_of_changes(). Here `after` serves to name list items.
std::vector<Line> folded_lines_of_changes(std::span<const CommentedChange> changes, const Value& after);

// All of a value that is new.
std::vector<Line> folded_lines_of_value(const Value& value);

}  // namespace chartplan::report
