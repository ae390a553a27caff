#include "core/template/decisions.h"

#include "core/value/truth.h"

namespace chartplan::tmpl {

std::optional<bool> Decisions::answer(const Condition& condition) const {
  for (const auto& [decided, holds] : made_) {
    if (decided.id == condition.id) return holds;
    if (holds && condition.subject != 0 && decided.subject == condition.subject) return false;
  }
  return std::nullopt;
}

std::optional<bool> Decisions::truth_of(const Value& value) const {
  if (const auto truth = known_truth(value)) return truth;
  const auto hole = truth_hole(value);
  const auto holds = answer(hole->condition());
  return holds ? std::optional(*holds != hole->is_negated()) : std::nullopt;
}

Ref<const Hole> Decisions::question_about(const Value& value) const {
  auto asked = truth_hole(value);
  const bool has_open_cause = asked->cause() && !answer(asked->cause()->condition());
  return has_open_cause ? asked : NewHole::copy_of(*asked).caused_by(asked).finish();
}

void Decisions::retract_all() {
  for (Decision& decision : made_) decision.condition = {};
}

}  // namespace chartplan::tmpl
