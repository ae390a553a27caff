// The keywords about objects. An entry may turn out absent, and a map may have more entries than it lists.
#include <limits>

#include "core/base/budget.h"
#include "core/base/pattern.h"
#include "core/chart/schema/evaluator.h"

namespace chartplan::chart::schema {
namespace {

Verdict has_key(const Map& map, std::string_view key) {
  if (const Value* value = map.find(key)) return presence_of(*value);
  return map.unlisted().is_nil() ? Verdict::no : Verdict::maybe;
}

// The most that a keyword about every entry can say.
Verdict at_best(const Map& map) { return map.unlisted().is_nil() ? Verdict::yes : Verdict::maybe; }

struct Presence {
  Verdict of_all = Verdict::yes;
  std::vector<std::string_view> missing;
};

Presence presence_in(const Map& map, const Value& names) {
  spend_steps(names.items().size());
  Presence presence;
  for (const Value& name : names.items()) {
    const Verdict is_there = has_key(map, name.string());
    presence.of_all = std::min(presence.of_all, is_there);
    if (is_there == Verdict::no) presence.missing.push_back(name.string());
  }
  return presence;
}

const Node* schema_named(const Rule* properties, std::string_view key) {
  if (properties == nullptr) return nullptr;
  const Map& named = properties->argument->map();
  const std::size_t index = named.index_of(key);
  return index < named.size() ? properties->schemas[index] : nullptr;
}

bool is_about_entries(const Rule& rule) {
  return rule.keyword >= Keyword::properties && rule.keyword <= Keyword::additional_properties;
}

}  // namespace

Verdict Evaluator::on_object(Visit& visit, const Rule& rule) {
  const Map& map = visit.value.map();
  spend_steps(map.size());
  switch (rule.keyword) {
    case Keyword::min_properties:
    case Keyword::max_properties: {
      const auto certain =
          std::ranges::count(map, Verdict::yes, [](const auto& entry) { return presence_of(entry.value); });
      const std::size_t most = map.unlisted().is_nil() ? map.size() : std::numeric_limits<std::size_t>::max();
      return count_within(visit, rule, static_cast<std::size_t>(certain), most);
    }
    case Keyword::required: return required(visit, rule);
    case Keyword::dependencies:
    case Keyword::dependent_schemas:
    case Keyword::dependent_required: return dependencies(visit, rule);
    case Keyword::property_names: return property_names(visit, rule);
    case Keyword::unevaluated_properties: return unevaluated_entries(visit, *rule.schemas[0]);
    default:  // these three work together, so the first that the schema has stands for all
      return &*std::ranges::find_if(visit.node.rules, is_about_entries) == &rule ? entries(visit) : Verdict::yes;
  }
}

Verdict Evaluator::required(const Visit& visit, const Rule& rule) {
  const auto [verdict, missing] = presence_in(visit.value.map(), *rule.argument);
  if (verdict != Verdict::no || visit.is_quiet) return verdict;
  return fail(visit, missing.size() == 1 ? "missing property " : "missing properties ", show_texts(missing));
}

Verdict Evaluator::dependencies(Visit& visit, const Rule& rule) {
  const Map& map = visit.value.map();
  spend_steps(rule.argument->map().size());
  Verdict verdict = Verdict::yes;
  std::size_t index = 0;
  for (const auto& [key, needs] : rule.argument->map()) {
    const Verdict applies = has_key(map, key.string());
    if (needs.is_list()) {
      const Presence presence = presence_in(map, needs);
      const Verdict is_met = std::max(opposite(applies), presence.of_all);
      if (is_met == Verdict::no)
        fail(visit, "properties ", show_texts(presence.missing), " required, if ", show_text(key.string()), " exists");
      verdict = std::min(verdict, is_met);
    } else {
      verdict = std::min(verdict, here(visit, *rule.schemas[index], applies));
    }
    ++index;
  }
  return verdict;
}

Verdict Evaluator::entries(Visit& visit) {
  const Map& map = visit.value.map();
  const Rule* properties = visit.node.find(Keyword::properties);
  const Rule* patterns = visit.node.find(Keyword::pattern_properties);
  const Rule* additional = visit.node.find(Keyword::additional_properties);
  Verdict verdict = at_best(map);
  std::vector<std::string_view> forbidden;
  for (std::size_t index = 0; index < map.size() && (verdict != Verdict::no || !visit.is_quiet); ++index) {
    const Map::Entry& entry = map.at(index);
    const std::string_view key = entry.key.string();
    const Verdict is_there = presence_of(entry.value);
    bool is_described = false;
    const auto describe = [&](const Node& schema) {
      is_described = true;
      verdict = std::min(verdict, below(visit, schema, entry.value, {.key = key}, is_there));
    };

    if (const Node* named = schema_named(properties, key)) describe(*named);
    for (std::size_t i = 0; patterns != nullptr && i < patterns->schemas.size(); ++i) {
      if (Pattern(patterns->argument->map().at(i).key.string()).matches(key)) describe(*patterns->schemas[i]);
    }
    if (!is_described && additional != nullptr) {
      if (additional->schemas[0]->is_false() && is_there == Verdict::yes) {
        forbidden.push_back(key);
      } else {
        describe(*additional->schemas[0]);
      }
    }
    visit.cover(index, verdict_of(is_described || additional != nullptr));
  }
  return forbidden.empty() ? verdict : fail(visit, "additional properties ", show_texts(forbidden), " not allowed");
}

Verdict Evaluator::property_names(const Visit& visit, const Rule& rule) {
  Verdict verdict = at_best(visit.value.map());
  for (const auto& [key, value] : visit.value.map()) {
    const std::size_t mark = violations_.mark();
    Visit name{.node = *rule.schemas[0], .value = key, .is_quiet = visit.is_quiet};
    const Verdict fits = std::max(opposite(presence_of(value)), run(name));
    violations_.drop_lone_heading(mark);
    const std::string message = fits == Verdict::no ? concat("invalid propertyName ", show_text(key.string())) : "";
    verdict = std::min(verdict, conclude(visit, fits, message, mark));
  }
  return verdict;
}

Verdict Evaluator::unevaluated_entries(Visit& visit, const Node& schema) {
  Verdict verdict = at_best(visit.value.map());
  std::size_t index = 0;
  for (const auto& [key, value] : visit.value.map()) {
    const Verdict applies = std::min(presence_of(value), opposite(visit.covered[index]));
    verdict = std::min(verdict, below(visit, schema, value, {.key = key.string()}, applies));
    visit.cover(index++, Verdict::yes);
  }
  return verdict;
}

}  // namespace chartplan::chart::schema
