#include "core/value/hole.h"

#include <algorithm>
#include <bit>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/go_type.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

Lineage mix(Lineage seed, std::uint64_t word) {
  seed = (std::rotl(seed, 23) ^ word) * 0x9E3779B97F4A7C15U + 1;
  return (seed ^ seed >> 32U) * 0xD6E8FEB86659FD93U;
}

bool spells_action(const Value& value) {
  const Nesting nesting;
  if (value.is_string()) return contains(value.string(), "{{");
  if (value.kind() == Kind::marked) return contains(value.marked().real.bytes, "{{");
  if (value.is_map()) return std::ranges::any_of(value.map(), spells_action, &Map::Entry::value);
  return std::ranges::any_of(value.items(), spells_action);
}

}  // namespace

Lineage lineage_of_text(std::string_view bytes, Lineage seed) {
  return mix(seed, std::hash<std::string_view>()(bytes));
}

Lineage lineage_of(const Value& value, Lineage seed) {
  const Nesting nesting;
  seed = mix(seed, static_cast<std::uint64_t>(value.kind()) * 2 + (value.is_sensitive() ? 1 : 0));
  switch (value.kind()) {
    case Kind::nil: return seed;
    case Kind::boolean: return mix(seed, value.boolean() ? 1 : 0);
    case Kind::integer: return mix(mix(seed, value.integer()), static_cast<std::uint64_t>(value.int_type()));
    case Kind::floating: return mix(seed, std::bit_cast<std::uint64_t>(value.floating()));
    case Kind::string:
    case Kind::bytes: return lineage_of_text(value.string(), seed);
    case Kind::unknown: return mix(seed, value.hole().id);
    case Kind::marked:
      for (const auto& gap : value.marked().real.gaps) seed = mix(mix(seed, gap.at), gap.hole->id);
      return lineage_of_text(value.marked().real.bytes, seed);
    case Kind::list:
      for (const Value& item : value.list()) seed = lineage_of(item, seed);
      return mix(seed, value.list().size());
    case Kind::map:
      for (const auto& [key, child] : value.map()) seed = lineage_of(child, lineage_of(key, seed));
      return lineage_of(value.map().unlisted(), mix(seed, value.map().size()));
    case Kind::object: break;
  }
  for (const auto& field : value.object().fields()) seed = lineage_of(field.value, seed);
  return lineage_of_text(value.object().to_string().value_or(""), seed);
}

void for_each_hole(const Value& value, void (*visit)(const Hole&, void*), void* context) {
  if (value.is_unknown()) {
    visit(value.hole(), context);
  } else if (value.kind() == Kind::marked) {
    for (const auto& gap : value.marked().real.gaps) visit(*gap.hole, context);
  } else if (value.is_list()) {
    const Nesting nesting;
    for (const Value& item : value.list()) for_each_hole(item, visit, context);
  } else if (value.is_map()) {
    const Nesting nesting;
    for (const auto& entry : value.map()) for_each_hole(entry.value, visit, context);
    for_each_hole(value.map().unlisted(), visit, context);
  } else if (value.is_object()) {
    for (const auto& field : value.object().fields()) for_each_hole(field.value, visit, context);
  }
}

void add_ingredients(Hole& hole, std::span<const Value> values) {
  const auto address_of = [](const Value& value) -> const Shared* {
    return value.is_map() ? static_cast<const Shared*>(&value.map()) : &value.list();
  };
  for (const Value& value : values) {
    if (!value.is_map() && !value.is_list()) continue;
    spend_steps(hole.ingredients.size() / 16);
    if (std::ranges::count(hole.ingredients, address_of(value), address_of) == 0) hole.ingredients.push_back(value);
  }
}

Ref<Hole> derive_hole(std::string_view operation, std::span<const Value> inputs, Kind kind) {
  auto hole = make<Hole>();
  hole->id = lineage_of_text(operation);
  hole->kind = kind;
  const bool may_hold_maps = kind == Kind::list || kind == Kind::map || kind == Kind::unknown;
  for (const Value& input : inputs) {
    hole->id = lineage_of(input, hole->id);
    hole->sensitive = hole->sensitive || has_secrets(input);
    hole->may_hold_actions = hole->may_hold_actions || spells_action(input);
    for_each_hole(input, [&](const Hole& parent) {
      hole->may_hold_actions = hole->may_hold_actions || parent.may_hold_actions;
      for (const Source& source : parent.sources) {
        const auto place = std::ranges::lower_bound(hole->sources, source);
        if (place == hole->sources.end() || *place != source) hole->sources.insert(place, source);
      }
      if (may_hold_maps) add_ingredients(*hole, parent.ingredients);
      if (!hole->cause) hole->cause = parent.cause;
    });
  }
  hole->truth = {.id = hole->id};
  return hole;
}

Ref<Hole> vary_hole(std::string_view operation, const Hole& hole) {
  auto variant = make<Hole>(hole);
  variant->id = lineage_of_text(operation, hole.id);
  variant->truth = {.id = variant->id};
  variant->negated = false;
  variant->may_be_absent = false;
  variant->empty = false;
  variant->choices.clear();
  variant->ingredients.clear();
  variant->serialized = {};
  return variant;
}

}  // namespace chartplan
