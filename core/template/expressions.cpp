// Pipelines, commands and operands.

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/template/arguments.h"
#include "core/template/call_rule.h"
#include "core/template/execution.h"
#include "core/template/fields.h"
#include "core/value/truth.h"

namespace chartplan::tmpl {
namespace {

// A chart's own message stands alone, and so does an error from inside another template.
Error blamed_on(std::string_view function, const Error& error) {
  if (error.message().empty())
    return error.with_message(concat("the chart stops in `", function, "`, and gives no reason"));
  if (function == "fail" || function == "required" || error.location().line != 0 || error.is_fatal()) return error;
  return {ErrorCode::template_execution, concat("error calling ", function, ": ", error.message())};
}

bool lacks_field(const Value& holder, std::string_view name) {
  if (!holder.is_map()) return holder.is_nil() && !holder.is_held_nil();
  const Map& map = holder.revealed().map();
  return map.unlisted().is_nil() && !map.contains(name);
}

}  // namespace

Value Execution::evaluate(const Pipeline& pipeline, const Value& dot) {
  Value value;
  const Value* piped = nullptr;
  for (const Command& command : pipeline.commands) {
    try {
      value = evaluate(command, dot, piped);
    } catch (const Error& error) {
      if (error.location().line != 0) throw;
      throw placed(error, command.front().spelling);
    }
    fit_argument(value, Param::any);
    piped = &value;
  }
  for (const Slot slot : pipeline.variables) assign(variable(slot, pipeline.commands.front().front().spelling), value);
  return value;
}

Value Execution::evaluate(Command command, const Value& dot, const Value* piped) {
  const Operand& head = command.front();
  if (!head.fields.empty()) return follow_fields(command, dot, piped);
  if (head.kind == Operand::Kind::function) return call(*head.function, command, dot, piped);
  if (command.size() > 1 || piped != nullptr)
    fail(concat("can't give argument to non-function ", trim_space(head.spelling)));
  return evaluate_term(head, dot);
}

// The operand without its fields.
Value Execution::evaluate_term(const Operand& operand, const Value& dot) {
  switch (operand.kind) {
    case Operand::Kind::dot: return dot;
    case Operand::Kind::variable: return variable(operand.slot, operand.spelling);
    case Operand::Kind::constant: return constant_argument(operand, Param::any);
    case Operand::Kind::function: return call(*operand.function, {&operand, 1}, dot, nullptr);
    case Operand::Kind::nil: fail("nil is not a command");
    case Operand::Kind::pipeline: break;
  }
  const Nesting nesting;
  return evaluate(*operand.pipeline, dot);
}

Value Execution::evaluate_argument(const Operand& operand, Param param, const Value& dot) {
  try {
    if (operand.kind == Operand::Kind::constant) return constant_argument(operand, param);
    Value value = operand.kind == Operand::Kind::nil ? Value() : evaluate({&operand, 1}, dot, nullptr);
    fit_argument(value, param);
    return value;
  } catch (const Error& error) {
    if (error.location().line != 0) throw;
    throw placed(error, operand.spelling);
  }
}

Value Execution::follow_fields(Command command, const Value& dot, const Value* piped) {
  const Operand& head = command.front();
  host_.note_fields(head.fields);
  Value held;
  const Value* holder = &dot;  // walking plain maps by pointer spares their reference counts
  if (head.kind != Operand::Kind::dot) holder = &(held = evaluate_term(head, dot));

  for (const std::string_view& name : head.fields) {
    const bool is_last = &name == &head.fields.back();
    const bool has_arguments = is_last && (command.size() > 1 || piped != nullptr);
    if (const Method* method = find_method(*holder, name)) {
      const Value self = *holder;
      held = call(*method, self, is_last ? command : command.first(1), dot, is_last ? piped : nullptr);
    } else if (has_arguments && holder->is_unknown()) {
      const Method unknown{name, std::vector(command.size() - (piped != nullptr ? 0 : 1), Param::any), nullptr};
      held = call(unknown, Value(*holder), command, dot, piped);
    } else if (has_arguments && !holder->is_nil()) {
      fail(concat(name, " is not a method but has arguments"));
    } else if (const Value* entry = holder->is_map() && holder->is_plain() ? holder->map().find(name) : nullptr;
               entry != nullptr && !entry->is_nil()) {
      holder = entry;
      continue;
    } else {
      if (lacks_field(*holder, name)) host_.note_missing(name);
      held = field_of(*holder, name);
    }
    holder = &held;
  }
  return *holder;
}

Value Execution::call(const Function& function, Command command, const Value& dot, const Value* piped) {
  const Command operands = command.subspan(1);
  const std::size_t count = operands.size() + (piped != nullptr ? 1 : 0);
  check_argument_count(function.name, function.params.size(), function.is_variadic, count);
  if (function.body == nullptr) return short_circuit(function.name == "or", operands, dot, piped);

  Arguments arguments(count);
  const auto values = arguments.all();
  const auto param = [&](std::size_t index) { return function.params[std::min(index, function.params.size() - 1)]; };
  for (std::size_t i = 0; i < operands.size(); ++i) values[i] = evaluate_argument(operands[i], param(i), dot);
  if (piped != nullptr) fit_argument(values.back() = *piped, param(count - 1));
  try {
    return apply_function({function, values, *this});
  } catch (const Error& error) {
    throw placed(blamed_on(function.name, error), command.front().spelling);
  }
}

Value Execution::call(const Method& method, const Value& self, Command command, const Value& dot, const Value* piped) {
  const Command operands = command.subspan(1);
  check_argument_count(method.name, method.params.size(), false, operands.size() + (piped != nullptr ? 1 : 0));
  Arguments arguments(method.params.size());
  const auto values = arguments.all();
  for (std::size_t i = 0; i < operands.size(); ++i) values[i] = evaluate_argument(operands[i], method.params[i], dot);
  if (piped != nullptr) fit_argument(values.back() = *piped, method.params.back());
  try {
    return apply_method(method, self, values);
  } catch (const Error& error) {
    throw blamed_on(method.name, error);
  }
}

// `or` stops at the first true operand, and `and` at the first false one.
Value Execution::short_circuit(bool stop_at, Command operands, const Value& dot, const Value* piped) {
  for (; !operands.empty(); operands = operands.subspan(1)) {
    Value value = evaluate_argument(operands.front(), Param::any, dot);
    if (operands.size() == 1 && piped == nullptr) return value;
    const auto truth = decisions_.truth_of(value);
    if (truth == stop_at) return value;
    if (truth) continue;
    const auto side = [&](bool side_truth) -> Outcome {
      if (side_truth == stop_at) return {given_truth(value, stop_at)};
      return {short_circuit(stop_at, operands.subspan(1), dot, piped)};
    };
    return fork(value, frame_.slots, side).value;
  }
  return piped != nullptr ? *piped : Value();
}

Value& Execution::variable(Slot slot, std::string_view place) {
  if (slot == undefined_slot) reject(place, "undefined variable");
  return variables_[frame_.base + slot];
}

void Execution::assign(Value& variable, const Value& value) {
  if (unknown_range_ != nullptr) ++assignments_[static_cast<std::size_t>(&variable - variables_.data())];
  variable = value;
}

}  // namespace chartplan::tmpl
