// The answers that one execution takes for granted about conditions on unknowns.
#pragma once

#include <optional>
#include <vector>

#include "core/value/hole.h"

namespace chartplan::tmpl {

class Decisions {
 public:
  // Takes it that the condition holds, or that it does not.
  void add(const Condition& condition, bool holds) { made_.push_back({condition, holds}); }
  // Takes it that templates find the hole true, or false.
  void add(const Hole& hole, bool truth) { add(hole.condition(), truth != hole.is_negated()); }

  // For when an unknown is written to, since what was decided of its old content may not hold of the new.
  void retract_all();

  std::size_t size() const { return made_.size(); }
  void keep_first(std::size_t count) { made_.resize(count); }

  std::optional<bool> answer(const Condition& condition) const;
  std::optional<bool> truth_of(const Value& value) const;

  // For a value of no settled truth: the hole to branch on. Its cause is a condition that is still open.
  Ref<const Hole> question_about(const Value& value) const;

 private:
  struct Decision {
    Condition condition;
    bool holds = false;
  };
  std::vector<Decision> made_;
};

}  // namespace chartplan::tmpl
