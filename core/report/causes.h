// Why objects and fields change, said as seldom as will do.
#pragma once

#include <span>
#include <string>

#include "core/plan/plan.h"
#include "core/report/change_lines.h"

namespace chartplan::report {

class Causes {
 public:
  Causes(const plan::Plan& plan, bool folds);

  // As in most upgrades of a chart. The report must then say so once, since no comment does. Each comment says instead
  // where a cause is not known.
  bool are_the_charts_by_default() const { return are_the_charts_by_default_; }

  // Each gives a comment, which may be empty.
  std::string of(const plan::Change& change) const;  // for entering or leaving the release
  std::string of_all(std::span<const plan::FieldChange* const> fields) const;

  // Adds each change's causes to its comment, but for those that a heading can give for all. It returns those.
  std::string add_to(std::span<CommentedChange> changes) const;
  static bool are_alike(std::span<const CommentedChange> changes);  // so that the heading has them all

 private:
  std::string comment_on(std::span<const Source> causes) const;

  bool are_the_charts_by_default_ = false;
};

}  // namespace chartplan::report
