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
  const auto holds = answer(hole->truth);
  return holds ? std::optional(*holds != hole->negated) : std::nullopt;
}

Ref<const Hole> Decisions::question_about(const Value& value) const {
  const auto asked = truth_hole(value);
  const auto question = make<Hole>(*asked);
  if (!question->cause || answer(question->cause->truth)) question->cause = asked;
  return question;
}

void Decisions::retract_all() {
  for (Decision& decision : made_) decision.condition = {};
}

}  // namespace chartplan::tmpl
