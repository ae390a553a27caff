// Folding text that is too long to read: a long line down to what differs in it, and many lines down to the first few.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/report/outline.h"

namespace chartplan::report {

// Two spellings of a line, with an ellipsis for each long stretch that they share. Every difference is still there.
struct Narrowed {
  std::string before;
  std::string after;
  std::string comment;  // counts what is left out, if anything is
};
Narrowed narrow(std::string_view before, std::string_view after);

// Narrows the lines of a diff, from `first` on, where a long one replaces another. Long unchanged lines are clipped.
void narrow_lines(std::vector<Line>& lines, std::size_t first);

struct Allowance {
  std::size_t whole;  // up to this many lines, nothing is folded
  std::size_t kept;   // of more
};

// Of the lines from `first` on, keeps the first few, and those that have a word on security, with the lines that they
// are indented under and over. A last line counts the rest. A very long line counts as several. Returns whether it
// folded any.
bool fold_excess(std::vector<Line>& lines, std::size_t first, Allowance allowance);

// Whether it has a word such as "auth", "tls" or "privileged".
bool speaks_of_security(std::string_view text);

}  // namespace chartplan::report
