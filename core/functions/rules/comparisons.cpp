// Questions that can often be answered although a value is not known: equality, parts of strings, and types.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/reflection.h"
#include "core/functions/rules/rule.h"

namespace chartplan::functions {
namespace {

// `known` is plain.
bool cannot_equal(const Value& open, const Value& known) {
  const Nesting nesting;
  if (!is_open(open)) return !deep_equal(reveal(open), known) && !(open.is_number() && known.is_number());
  if (open.is_unknown() && !open.hole().known().choices.empty()) {
    return std::ranges::all_of(open.hole().known().choices,
                               [&](const Value& choice) { return cannot_equal(choice, known); });
  }
  if (eventual_kind(open) != Kind::string) return false;
  if (!known.is_string()) return known.is_nil();
  const Text text = reveal_text(open);
  return text.has_sure_bytes() && (!known.string().starts_with(trim_trailing_space(text.head())) ||
                                   !known.string().ends_with(trim_leading_space(text.tail())));
}

Value equals_any(const Call& call, const Value& wanted, std::span<const Value> candidates) {
  if (candidates.size() == 1) return equality(call, wanted, candidates[0]);
  Value result = false;
  for (const Value& candidate : candidates)
    result = call.execution.choose(equality(call, wanted, candidate), true, result);
  return result.sensitive_if(has_secrets(wanted) || std::ranges::any_of(candidates, has_secrets));
}

Ruling eq_rule(const Call& call) {
  if (call.arguments.size() < 2 || std::ranges::none_of(call.arguments, is_open)) return std::nullopt;
  // Go compares integers of different types by value, which `equality` does not.
  if (std::ranges::count_if(call.arguments, &Value::is_int) > 1) return std::nullopt;
  return equals_any(call, call.arguments[0], call.arguments.subspan(1));
}

Ruling ne_rule(const Call& call) {
  const auto equal = eq_rule(call);
  return equal ? Ruling(truth_value(call, *equal, /*negate=*/true)) : std::nullopt;
}

Ruling has_rule(const Call& call) {
  const Value& list = call.arguments[1];
  if (!list.is_list() || !list.is_plain()) return std::nullopt;
  return equals_any(call, call.arguments[0], list.items());
}

// For `contains PART TEXT` and its like: the text, if it has holes and the part is known.
std::optional<Text> searched_text(const Call& call) {
  const Value& text = call.arguments[1];
  if (!call.arguments[0].is_plain() || !is_open(text) || has_secrets(text)) return std::nullopt;
  return reveal_text(text);
}

Ruling contains_rule(const Call& call) {
  const auto text = searched_text(call);
  if (!text) return std::nullopt;
  const std::string_view part = call.arguments[0].string();
  bool is_found = false;
  map_pieces(*text, [&](std::string_view piece) {
    is_found = is_found || contains(piece, part);
    return "";
  });
  if (part == "{{" && (is_found || !holes_may_hold_actions(call, *text))) return is_found;
  return is_found && text->has_sure_bytes() ? Ruling(true) : std::nullopt;
}

template <bool at_start>
Ruling affix_rule(const Call& call) {
  const auto text = searched_text(call);
  if (!text || !text->has_sure_bytes()) return std::nullopt;
  const auto has_affix = [](std::string_view whole, std::string_view part) {
    return at_start ? whole.starts_with(part) : whole.ends_with(part);
  };
  const std::string_view known = at_start ? trim_trailing_space(text->head()) : trim_leading_space(text->tail());
  if (has_affix(known, call.arguments[0].string())) return true;
  return has_affix(call.arguments[0].string(), known) ? std::nullopt : Ruling(false);
}

// One plain value for each type that the value may have. Gives false if those are not known.
bool add_samples(const Value& value, std::vector<Value>& samples) {
  const Nesting nesting;
  if (value.is_unknown() && !value.hole().known().choices.empty()) {
    return std::ranges::all_of(value.hole().known().choices,
                               [&](const Value& choice) { return add_samples(choice, samples); });
  }
  if (value.kind() < Kind::unknown) {
    samples.push_back(value.revealed().value());
    return true;
  }
  switch (eventual_kind(value)) {
    case Kind::string: samples.emplace_back(""); return true;
    case Kind::boolean: samples.emplace_back(false); return true;
    case Kind::map: samples.insert(samples.end(), {Value::of_map(), Value::of_map({}, &string_map_type)}); return true;
    case Kind::list:
      samples.insert(samples.end(), {Value::of_list(), Value::of_list({}, &string_list_type)});
      return true;
    case Kind::integer:
    case Kind::floating:
      samples.insert(samples.end(), {Value::of_float(0), Value::of_int(0), Value::of_int64(0)});
      return true;
    default: return false;
  }
}

// The type of a secret is not secret.
Ruling type_rule(const Call& call) {
  std::vector arguments(call.arguments.begin(), call.arguments.end());
  std::vector<Value> samples;
  if ((arguments.size() == 2 && !arguments[0].is_plain()) || !add_samples(arguments.back(), samples))
    return std::nullopt;
  Ruling agreed;
  for (const Value& sample : samples) {
    arguments.back() = sample;
    const Value answer = run_body(call, arguments, /*may_be_secret=*/false);
    if (agreed && !identical(*agreed, answer)) return std::nullopt;
    agreed = answer;
  }
  return agreed;
}

}  // namespace

Value equality(const Call& call, const Value& a, const Value& b) {
  if (!has_holes(a) && !has_holes(b)) {
    return Value(deep_equal(reveal(a), reveal(b))).sensitive_if(has_secrets(a) || has_secrets(b));
  }
  if (!has_holes(a)) return equality(call, b, a);
  if (!has_holes(b) && is_open(a)) {
    const Kind kind = eventual_kind(a);
    if (cannot_equal(a, reveal(b))) return Value(false).sensitive_if(has_secrets(a) || has_secrets(b));
    if (kind == Kind::string && identical(b, "")) return truth_value(call, a, /*negate=*/true);
    if (kind == Kind::boolean && b.is_bool() && b.is_plain()) return truth_value(call, a, !b.boolean());
  }
  if (eventual_kind(a) == Kind::string && identical(reveal(a), reveal(b))) {
    return Value(true).sensitive_if(has_secrets(a) || has_secrets(b));
  }
  NewHole answer = NewHole::derived("eq", std::array{a, b}, Kind::boolean);
  if (b.is_string() && b.is_plain()) answer.comparing(a);
  return truth_value(call, answer.value());
}

void add_comparison_rules(FunctionTable& table) {
  refine(table, {"eq"}, Reads::surface, eq_rule);
  refine(table, {"ne"}, Reads::surface, ne_rule);
  refine(table, {"has", "mustHas"}, Reads::everything, has_rule);
  refine(table, {"contains"}, Reads::everything, contains_rule);
  refine(table, {"hasPrefix"}, Reads::everything, affix_rule<true>);
  refine(table, {"hasSuffix"}, Reads::everything, affix_rule<false>);
  refine(table, {"kindOf", "kindIs", "typeOf", "typeIs", "typeIsLike"}, Reads::surface, type_rule);
}

}  // namespace chartplan::functions
