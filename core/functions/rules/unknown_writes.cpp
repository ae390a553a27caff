#include "core/functions/rules/unknown_writes.h"

#include <unordered_set>

#include "core/base/budget.h"
#include "core/template/execution.h"

namespace chartplan::functions {
namespace {

Value blend(const tmpl::Call& call, const Value& old, std::span<const Value> inputs) {
  std::vector all(inputs.begin(), inputs.end());
  all.push_back(old);
  const auto hole = call.execution.fresh_hole(all);
  hole->may_be_absent = true;
  return value_of(hole);
}

// Each once, since a chart may have put its context into a map that the context holds.
void collect_maps(const Value& value, std::vector<Ref<Map>>& maps, std::unordered_set<const Map*>& seen) {
  const Nesting nesting;
  for (const Value& item : value.items()) collect_maps(item, maps, seen);
  if (!value.is_map() || !seen.insert(&value.map()).second) return;
  const GoType* type = value.map().type();
  if (type != nullptr && type->element != Kind::nil) return;  // no template can write to these
  maps.emplace_back(&value.map());
  for (const auto& entry : value.map()) collect_maps(entry.value, maps, seen);
}

}  // namespace

void write_perhaps(const tmpl::Call& call, Map& map, std::string_view key, std::span<const Value> inputs) {
  call.write(map, key, blend(call, Value(Ref(&map))[key], inputs));
}

void add_unlisted_keys(const tmpl::Call& call, Map& map, std::span<const Value> inputs) {
  call.execution.journal().apply({&map, Value(), blend(call, map.unlisted(), inputs)});
}

void write_anywhere(const tmpl::Call& call, Map& map, std::span<const Value> inputs) {
  for (const auto& entry : std::vector(map.begin(), map.end())) write_perhaps(call, map, entry.key.string(), inputs);
  add_unlisted_keys(call, map, inputs);
}

void write_through(const tmpl::Call& call, const Value& unknown, const std::function<void(Map&)>& write) {
  const Nesting nesting;
  if (unknown.hole().choices.empty()) call.execution.decisions().retract_all();
  std::vector<Ref<Map>> within;
  std::unordered_set<const Map*> seen;
  for (const Value& ingredient : unknown.hole().ingredients) collect_maps(ingredient, within, seen);
  for (const Ref<Map>& map : within) write(*map);
  for (const Value& choice : unknown.hole().choices) {
    if (choice.is_map()) write(choice.map());
    if (choice.is_unknown()) write_through(call, choice, write);
  }
}

}  // namespace chartplan::functions
