// The keywords about types, constants, strings and numbers. A secret gets here only in a quiet visit.
#include "core/base/budget.h"
#include "core/base/pattern.h"
#include "core/base/utf8.h"
#include "core/chart/schema/evaluator.h"
#include "core/chart/schema/formats.h"

namespace chartplan::chart::schema {

Verdict Evaluator::type(const Visit& visit, const Rule& rule) {
  const auto types = rule.argument->is_list() ? rule.argument->items() : std::span(rule.argument, 1);
  Verdict verdict = Verdict::no;
  for (const Value& type : types) verdict = std::max(verdict, has_type(visit.value, type.string()));
  if (verdict != Verdict::no || visit.is_quiet) return verdict;

  std::vector<std::string_view> wanted;
  for (const std::string_view name : {"null", "boolean", "number", "integer", "string", "array", "object"}) {
    if (std::ranges::count(types, name, &Value::string) > 0) wanted.push_back(name);
  }
  return fail(visit, "got ", json_type_name(json_kind(visit.value)), ", want ", join(wanted, " or "));
}

Verdict Evaluator::one_of_constants(const Visit& visit, const Rule& rule) {
  const auto constants = rule.keyword == Keyword::enum_ ? rule.argument->items() : std::span(rule.argument, 1);
  Verdict verdict = Verdict::no;
  for (const Value& constant : constants) {
    verdict = std::max(verdict, equals(visit.value, constant));
    if (verdict == Verdict::yes) break;
  }
  if (verdict != Verdict::no || visit.is_quiet) return verdict;

  std::vector<std::string> shown;
  for (const Value& constant : constants) {
    if (constant.is_list() || constant.is_map()) return fail(visit, "'", rule.name, "' failed");
    shown.push_back(show_constant(constant));
  }
  return fail(visit, shown.size() == 1 ? "value must be " : "value must be one of ", join(shown, ", "));
}

Verdict Evaluator::on_string(const Visit& visit, const Rule& rule) {
  const std::string_view text = reveal_content(visit.value);
  const std::string_view argument = rule.argument->string_or();
  spend_steps(text.size() / 16);
  if (rule.keyword == Keyword::pattern) {
    if (Pattern(argument).matches(text)) return Verdict::yes;
    return fail(visit, show_text(text), " does not match pattern ", show_text(argument));
  }
  if (rule.keyword == Keyword::format) {
    const FormatCheck check = visit.node.resource->has_old_formats ? find_old_format(argument) : find_format(argument);
    if (check == nullptr || check(text)) return Verdict::yes;
    return fail(visit, show_text(text), " is not valid ", argument);
  }
  const std::size_t length = utf8::count(text);
  return count_within(visit, rule, length, length);
}

Verdict Evaluator::on_number(const Visit& visit, const Rule& rule) {
  const long double number = exact_number(visit.value);
  const long double bound = exact_number(*rule.argument);
  const bool is_lower = rule.keyword == Keyword::minimum || rule.keyword == Keyword::exclusive_minimum;
  std::string_view name = rule.name;
  bool holds = false;
  if (rule.keyword == Keyword::multiple_of) {
    holds = is_multiple(visit.value, *rule.argument);
  } else {
    // In draft 4, the exclusive keywords are flags on the inclusive ones.
    const std::string_view exclusive = is_lower ? "exclusiveMinimum" : "exclusiveMaximum";
    if (identical((*visit.node.source)[exclusive], true)) name = exclusive;
    holds = number == bound ? name != exclusive : (number > bound) == is_lower;
  }
  if (holds) return Verdict::yes;
  return fail(visit, name, ": got ", show_number(visit.value.number()), ", want ",
              show_number(rule.argument->number()));
}

Verdict Evaluator::count_within(const Visit& visit, const Rule& rule, std::size_t least, std::size_t most) {
  const double bound = rule.argument->number();
  const bool is_lower = rule.name.starts_with("min");
  const auto holds = [&](std::size_t count) {
    return is_lower ? static_cast<double>(count) >= bound : static_cast<double>(count) <= bound;
  };
  if (holds(least) != holds(most)) return Verdict::maybe;
  if (holds(least)) return Verdict::yes;
  return fail(visit, rule.name, ": got ", show_number(static_cast<double>(is_lower ? most : least)), ", want ",
              show_number(bound));
}

}  // namespace chartplan::chart::schema
