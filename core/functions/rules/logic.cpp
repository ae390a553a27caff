// Functions that ask whether a value is empty. Choosing by a secret is a branch, so the choice is not masked.
#include "core/base/strings.h"
#include "core/functions/rules/rule.h"
#include "core/value/truth.h"

namespace chartplan::functions {
namespace {

Value first_set(const Call& call, std::span<const Value> candidates, const Value& fallback) {
  Value result = fallback;
  for (auto candidate = candidates.rbegin(); candidate != candidates.rend(); ++candidate) {
    if (const auto truth = call.execution.decisions().truth_of(*candidate)) {
      if (*truth) result = *candidate;
    } else {
      result = call.execution.choose(*candidate, given_truth(*candidate, true), result);
    }
  }
  return result;
}

Ruling empty_rule(const Call& call) { return truth_value(call, call.arguments[0], /*negate=*/true); }
Ruling coalesce_rule(const Call& call) { return first_set(call, call.arguments, {}); }

Ruling default_rule(const Call& call) {
  return first_set(call, call.arguments.subspan(1, call.arguments.size() > 1 ? 1 : 0), call.arguments[0]);
}

Ruling ternary_rule(const Call& call) {
  return call.execution.choose(call.arguments[2], call.arguments[0], call.arguments[1]);
}

template <bool stop_at>
Ruling all_or_any_rule(const Call& call) {
  Value result = !stop_at;
  for (const Value& value : call.arguments) {
    result = stop_at ? call.execution.choose(value, true, result) : call.execution.choose(value, result, false);
  }
  return result;
}

Ruling fail_rule(const Call& call) { fail(display(call.arguments[0])); }

Ruling required_rule(const Call& call) {
  const Value& value = call.arguments[1];
  const Kind kind = eventual_kind(value);
  if (kind != Kind::nil && kind != Kind::string && kind != Kind::unknown) return value;
  const auto truth = call.execution.decisions().truth_of(value);
  if (truth == true) return value;
  if (truth == false && kind != Kind::unknown) fail(display(call.arguments[0]));
  const Error missing(ErrorCode::template_execution, display(call.arguments[0]),
                      {.file = call.execution.innermost_file()});
  call.execution.assume(assumption_against(missing, sources_of(value)));
  return kind == Kind::string ? given_truth(value, true) : value;
}

Ruling compact_rule(const Call& call) {
  const Value& list = call.arguments[0];
  if (!list.is_list() || !list.is_plain()) return std::nullopt;
  std::vector<Value> kept;
  for (const Value& item : list.list()) {
    const auto truth = call.execution.decisions().truth_of(item);
    if (!truth) return std::nullopt;
    if (*truth) kept.push_back(item);
  }
  return Value::of_list(std::move(kept));
}

}  // namespace

Value truth_value(const Call& call, const Value& value, bool negate) {
  if (const auto truth = call.execution.decisions().truth_of(value)) {
    return Value(*truth != negate).sensitive_if(is_secret(value));
  }
  const auto asked = truth_hole(value);
  NewHole answer = NewHole::derived(negate ? "not" : "truth", std::array{value_of(asked)}, Kind::boolean);
  return answer.true_when(*asked, negate).value();
}

void add_logic_rules(FunctionTable& table) {
  refine(table, {"empty", "not"}, Reads::keys, empty_rule);
  refine(table, {"default"}, Reads::keys, default_rule);
  refine(table, {"coalesce"}, Reads::keys, coalesce_rule);
  refine(table, {"ternary"}, Reads::surface, ternary_rule);
  refine(table, {"all"}, Reads::keys, all_or_any_rule<false>);
  refine(table, {"any"}, Reads::keys, all_or_any_rule<true>);
  refine(table, {"fail"}, Reads::surface, fail_rule);
  refine(table, {"required"}, Reads::surface, required_rule);
  refine(table, {"compact", "mustCompact"}, Reads::everything, compact_rule);
}

}  // namespace chartplan::functions
