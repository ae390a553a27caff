// Control flow that depends on an unknown.

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/template/execution.h"
#include "core/value/truth.h"

namespace chartplan::tmpl {
namespace {

// The layout of any number of copies of a text, one after the other.
Lines repeated(Lines lines) {
  if (lines.touches_line && lines.last_indent != Lines::none) {
    lines.depth = std::min(lines.depth, line_depth(lines.last_indent, lines.starts_item));
  }
  return lines;
}

// A variable from outside a loop, to which the loop's body has an assignment.
struct LoopVariable {
  std::size_t index = 0;
  std::size_t assignments_before = 0;
  bool changes = false;
};

// Two of these are identical unless the values differ in their taints.
Value any_mix_of(std::span<const Value> values) { return NewHole::derived("", values).renamed(0).value(); }

}  // namespace

Execution::Outcome Execution::fork(const Value& condition, Slot live_slots, const std::function<Outcome(bool)>& side) {
  struct Side {
    Outcome outcome;
    std::vector<Value> variables;
    Writes writes;
    std::optional<Error> error;
  };
  const Nesting nesting;
  spend_steps(16 + live_slots + decisions_.size() / 8);
  journal_.note_fork();
  const auto question = decisions_.question_about(condition);
  const Join join(question, Map::next_serial());
  const auto variables = [&] { return std::span(variables_).subspan(frame_.base, live_slots); };
  const std::vector before(variables().begin(), variables().end());
  const std::size_t assumed_before = assumptions_.size();

  const auto try_side = [&](bool truth) {
    Side tried;
    Journal::Trial trial(journal_);
    const std::size_t decided = decisions_.size();
    decisions_.add(*question, truth);
    try {
      tried.outcome = side(truth);
      tried.variables.assign(variables().begin(), variables().end());
      tried.writes = trial.take_back();
    } catch (const Error& error) {
      if (error.is_fatal()) throw;
      tried.error = error;
    }
    decisions_.keep_first(decided);
    std::ranges::copy(before, variables().begin());
    return tried;
  };
  const Side if_true = try_side(true);
  const Side if_false = try_side(false);

  if (if_true.error && if_false.error) {
    assumptions_.resize(assumed_before);
    throw Error(*if_true.error);
  }
  if (if_true.error || if_false.error) {
    const Side& taken = if_true.error ? if_false : if_true;
    assume(assumption_against(if_true.error ? *if_true.error : *if_false.error, question->sources()));
    decisions_.add(*question, !if_true.error);
    std::ranges::copy(taken.variables, variables().begin());
    journal_.apply(taken.writes);
    return taken.outcome;
  }
  const bool flows_differ = if_true.outcome.flow != if_false.outcome.flow;
  if (flows_differ && !is_in_unknown_range_) throw NeedsDecision(question);
  std::ranges::transform(if_true.variables, if_false.variables, variables().begin(), join);
  journal_.apply(join_writes(join, if_true.writes, if_false.writes));
  return {join(if_true.outcome.value, if_false.outcome.value), flows_differ ? Flow::next : if_true.outcome.flow};
}

Execution::Flow Execution::fork_output(const Value& condition, Slot live_slots, const std::function<Flow(bool)>& side) {
  const Outcome outcome = fork(condition, live_slots, [&](bool truth) -> Outcome {
    StringBuilder text;
    const Override out(out_, &text);
    const Flow flow = side(truth);
    return {text.finish(), flow};
  });
  out_->append_string(outcome.value);
  return outcome.flow;
}

Execution::Flow Execution::execute_unknown_range(const Node& node, const Value& collection, const Value& dot) {
  const auto side = [&](bool has_elements) {
    if (!has_elements) return execute(node.otherwise, dot) == Flow::continue_ ? Flow::continue_ : Flow::next;
    repeat_unknown_times(node, collection);
    return Flow::next;
  };
  const auto truth = is_at_the_leaves_ ? false : decisions_.truth_of(collection);
  return truth ? side(*truth) : fork_output(collection, node.live_slots, side);
}

// Runs the body for an unknown element, with all that it can change made unknown too, until that set stops growing.
// The last round then stands for every round.
void Execution::repeat_unknown_times(const Node& node, const Value& collection) {
  const Override inside(is_in_unknown_range_, true);
  const UnknownRange range{decisions_.question_about(collection), unknown_range_ ? unknown_range_->depth + 1 : 1};
  const Override<const UnknownRange*> innermost(unknown_range_, &range);
  const std::size_t assumed_before = assumptions_.size();
  Writes changed;
  std::vector<Value> seen{collection};  // all that may have flowed into the changed places

  // One that is known stays so until some round does assign it.
  std::vector<LoopVariable> variables;
  for (const Slot slot : node.assigned) {
    if (slot >= node.live_slots) continue;
    const std::size_t index = frame_.base + slot;
    variables.push_back({index, assignments_[index], variables_[index].is_unknown()});
    seen.push_back(variables_[index]);
  }
  const auto note_variables = [&] {
    bool has_grown = false;
    for (LoopVariable& variable : variables) {
      if (assignments_[variable.index] == variable.assignments_before) continue;
      seen.push_back(variables_[variable.index]);
      has_grown = !std::exchange(variable.changes, true) || has_grown;
    }
    return has_grown;
  };
  const auto forget = [&](const Value& mix) {
    for (const LoopVariable& variable : variables) {
      if (variable.changes) variables_[variable.index] = fresh_hole({&mix, 1}).value();
    }
    for (const Write& write : changed) {
      journal_.apply({write.map, write.key, fresh_hole({&mix, 1}).maybe_absent().value()});
    }
  };

  Value text;
  for (bool has_grown = true; has_grown;) {
    const Value mix = any_mix_of(seen);
    forget(mix);
    StringBuilder round;
    const Override out(out_, &round);
    const std::size_t decided = decisions_.size();
    assumptions_.resize(assumed_before);  // an earlier round knew more than is true
    Journal::Trial trial(journal_);
    execute_round(node, fresh_hole({&collection, 1}).value(), fresh_hole({&collection, 1}).value());
    decisions_.keep_first(decided);
    text = round.finish();

    has_grown = note_variables();
    for (const Write& write : trial.take_back()) {
      seen.push_back(write.value.value_or(Value()));
      if (std::ranges::any_of(changed,
                              [&](auto& old) { return old.map == write.map && identical(old.key, write.key); }))
        continue;
      if (!write.key.is_nil()) seen.push_back(Value(write.map)[write.key.string()]);
      changed.push_back(write);
      has_grown = true;
    }
    has_grown = has_grown || !identical(mix, any_mix_of(seen));
  }
  forget(any_mix_of(seen));

  if (reveal_text(text).empty() && shown_text(text).empty()) return;
  const Lines lines = repeated(lines_of(shown_text(text)));
  out_->append_string(fresh_hole(std::array{collection, text}, Kind::string).laid_out(lines).value());
}

// A walk over an unknown tree finds another unknown at every level. If an earlier branch made the tree unknown,
// deciding that ends the walk. Otherwise a few levels stand for all.
void Execution::descend(const Template& callee, const Value& dot) {
  constexpr int deepest_descent = 2;
  Descent& descent = descents_[&callee];
  Descent next = descent;
  if (const auto& [question, depth] = *unknown_range_; depth > descent.range_depth) {
    next = {depth, descent.calls + 1, descent.calls == 0 ? question : descent.first_question};
  }
  const bool is_too_deep = next.calls > deepest_descent;
  if (is_too_deep && !decisions_.answer(next.first_question->cause()->condition()))
    throw NeedsDecision(next.first_question);
  if (is_too_deep) {
    assume({concat("a template in ", innermost_file(), " treats the deeper levels of an unknown as it does the first"),
            next.first_question->sources()});
  }
  const Override at_the_leaves(is_at_the_leaves_, is_at_the_leaves_ || is_too_deep);
  const Override deeper(descent, std::move(next));
  execute(callee.body, dot);
}

// A hole that is like no other. In a loop over an unknown it has no cause, since one decision cannot stand for every
// round.
NewHole Execution::fresh_hole(std::span<const Value> inputs, Kind kind) {
  fresh_lineage_ = lineage_of_text("next", fresh_lineage_);
  NewHole hole = NewHole::derived("", inputs, kind).unrelated(fresh_lineage_);
  if (unknown_range_ != nullptr) hole.caused_by(nullptr);
  return hole;
}

}  // namespace chartplan::tmpl
