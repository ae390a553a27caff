// The keywords about arrays.
#include "core/chart/schema/evaluator.h"
#include "core/value/marks.h"

namespace chartplan::chart::schema {
namespace {

// Which items match can depend on a secret.
std::string show_matches(const Value& list, const std::vector<std::string>& places) {
  if (has_secrets(list)) return "another number of items matched";
  return places.empty() ? "none matched" : concat("matched ", places.size(), " items at ", join(places, " "));
}

}  // namespace

Verdict Evaluator::on_array(Visit& visit, const Rule& rule) {
  const std::size_t size = visit.value.list().size();
  switch (rule.keyword) {
    case Keyword::min_items:
    case Keyword::max_items: return count_within(visit, rule, size, size);
    case Keyword::unique_items: return rule.argument->boolean() ? unique_items(visit) : Verdict::yes;
    case Keyword::prefix_items: return leading_items(visit, rule);
    case Keyword::items: {
      if (rule.argument->is_list()) return leading_items(visit, rule);
      const Rule* prefix = visit.node.find(Keyword::prefix_items);
      return later_items(visit, *rule.schemas[0], prefix != nullptr ? prefix->schemas.size() : 0);
    }
    case Keyword::additional_items: return additional_items(visit, *rule.schemas[0]);
    case Keyword::contains: return containing(visit, rule);
    default: return unevaluated_items(visit, *rule.schemas[0]);
  }
}

Verdict Evaluator::unique_items(const Visit& visit) {
  const auto duplicate = find_duplicate(visit.value.items());
  if (!duplicate) return visit.value.list().size() > 1 && has_holes(visit.value) ? Verdict::maybe : Verdict::yes;
  if (has_secrets(visit.value)) return fail(visit, "two items are equal");
  return fail(visit, "items at ", duplicate->first, " and ", duplicate->second, " are equal");
}

Verdict Evaluator::leading_items(Visit& visit, const Rule& rule) {
  const List& items = visit.value.list();
  Verdict verdict = Verdict::yes;
  for (std::size_t i = 0; i < std::min(items.size(), rule.schemas.size()); ++i) {
    verdict = std::min(verdict, below(visit, *rule.schemas[i], items[i], {.index = i}));
    visit.cover(i, Verdict::yes);
  }
  return verdict;
}

Verdict Evaluator::later_items(Visit& visit, const Node& schema, std::size_t first) {
  const List& items = visit.value.list();
  Verdict verdict = Verdict::yes;
  for (std::size_t i = first; i < items.size(); ++i) {
    verdict = std::min(verdict, below(visit, schema, items[i], {.index = i}));
    visit.cover(i, Verdict::yes);
  }
  return verdict;
}

Verdict Evaluator::additional_items(Visit& visit, const Node& schema) {
  const Rule* leading = visit.node.find(Keyword::items);
  if (leading == nullptr || !leading->argument->is_list()) return Verdict::yes;
  const std::size_t first = leading->schemas.size();
  const std::size_t size = visit.value.list().size();
  if (!schema.is_false() || size <= first) return later_items(visit, schema, first);
  for (std::size_t i = first; i < size; ++i) visit.cover(i, Verdict::yes);
  return fail(visit, "last ", size - first, " additionalItem(s) not allowed");
}

Verdict Evaluator::containing(Visit& visit, const Rule& rule) {
  const Draft draft = visit.node.resource->draft;
  const Value least = draft >= Draft::v2019 ? (*visit.node.source)["minContains"] : Value();
  const Value most = draft >= Draft::v2019 ? (*visit.node.source)["maxContains"] : Value();
  const List& items = visit.value.list();
  const std::size_t mark = violations_.mark();
  std::vector<std::string> matches;
  double possible = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Verdict verdict = below(visit, *rule.schemas[0], items[i], {.index = i});
    if (verdict == Verdict::yes) matches.push_back(concat(i));
    if (verdict != Verdict::no) ++possible;
    if (draft == Draft::v2020) visit.cover(i, verdict);
  }
  const auto certain = static_cast<double>(matches.size());
  const auto complaint = [&](std::string_view side, const Value& bound) {
    return concat(side, " ", show_number(bound.number()), " items required to match contains schema, but ",
                  show_matches(visit.value, matches));
  };

  const double needed = least.is_nil() ? 1 : least.number();
  const Verdict is_enough = certain >= needed ? Verdict::yes : std::min(Verdict::maybe, verdict_of(possible >= needed));
  conclude(visit, is_enough, least.is_nil() ? "no items match contains schema" : complaint("min", least), mark);
  if (most.is_nil() || possible <= most.number()) return is_enough;
  return certain > most.number() ? fail(visit, complaint("max", most)) : std::min(is_enough, Verdict::maybe);
}

Verdict Evaluator::unevaluated_items(Visit& visit, const Node& schema) {
  const List& items = visit.value.list();
  Verdict verdict = Verdict::yes;
  for (std::size_t i = 0; i < items.size(); ++i) {
    verdict = std::min(verdict, below(visit, schema, items[i], {.index = i}, opposite(visit.covered[i])));
    visit.cover(i, Verdict::yes);
  }
  return verdict;
}

}  // namespace chartplan::chart::schema
