#include "core/chart/values/coalesce.h"

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/fields.h"
#include "core/chart/values/tables.h"
#include "core/value/marks.h"

namespace chartplan::chart {
namespace {

// A deep copy without the null entries. Those inside lists stay.
Value copy_without_nulls(const Value& value) {
  if (!value.is_map()) return deep_copy(value);
  const Nesting nesting;
  std::vector<Value::Entry> entries;
  entries.reserve(value.map().size());
  for (const auto& [key, child] : value.map()) {
    if (!child.is_nil()) entries.push_back({key, copy_without_nulls(child)});
  }
  return Value::of_map(std::move(entries));
}

// fill_values() takes a null out wherever the defaults have its key. So to have another rule, give them the key or take
// it away.
void prepare_for_nulls(const Value& given, const Value& defaults, NullRemoval removal) {
  if (!given.is_map() || !defaults.is_map()) return;
  const Nesting nesting;
  for (const auto& [key, value] : given.map()) {
    const Value* fallback = defaults.map().find(key.string());
    if (!value.is_nil()) {
      if (fallback != nullptr) prepare_for_nulls(value, *fallback, removal);
    } else if (removal == NullRemoval::always && fallback == nullptr) {
      spend_steps(1 + defaults.map().size() / 256);
      defaults.map().set(key.string(), value);
    } else if (removal == NullRemoval::over_set_default && fallback != nullptr && fallback->is_nil()) {
      spend_steps(1 + defaults.map().size() / 256);
      defaults.map().erase(key.string());
    }
  }
}

void apply_defaults(const Node& node, Map& values, Nulls nulls, const HelmVersion& helm) {
  // A null in a subchart's table must last until it meets that subchart's own defaults.
  const auto is_subchart = [&](std::string_view key) {
    spend_steps(node.children.size() / 8);
    return std::ranges::any_of(node.children, [&](const Node* child) { return child->name == key; });
  };
  std::vector<Value::Entry> defaults;
  defaults.reserve(node.defaults.map().size());
  for (const auto& [key, value] : node.defaults.map()) {
    const Value* given = values.find(key.string());
    if (nulls == Nulls::stay || (given != nullptr && is_subchart(key.string()))) {
      defaults.push_back({key, deep_copy(value)});
    } else if (!helm.drops_null_defaults) {
      defaults.push_back({key, deep_copy(value)});
      if (given != nullptr) prepare_for_nulls(*given, defaults.back().value, helm.null_removal);
    } else if (given != nullptr || !value.is_nil()) {
      defaults.push_back({key, copy_without_nulls(value)});
    }
  }
  fill_values(values, Map(std::move(defaults)), nulls, is_subchart);
}

// Helm copies a global table only one level deep, so a subchart's values reach the parent through the maps below that.
// Where the subchart's side is not known, neither is what those maps gain.
void open_shared_maps(const Value& table, const Value& cause) {
  if (!table.is_map()) return;
  for (const auto& [key, child] : table.map()) {
    if (child.is_map()) fill_from_unknown(child.map(), derive_unknown("entry", std::array{cause, key}));
  }
}

// One entry of `global`, as a subchart gets it. The parent wins, unless only one side is a map.
Value inherited_global(const Value& parent, const Value* own) {
  if (own != nullptr && (has_unknown_keys(parent) || has_unknown_keys(*own))) {
    Value hole = derive_unknown("global", std::array{parent, *own});
    open_shared_maps(parent, hole);
    return hole;
  }
  if (own != nullptr && own->is_map() != parent.is_map()) return *own;
  if (!parent.is_map()) return parent;
  const auto copy = make<Map>(parent.map());
  if (own != nullptr) fill_values(*copy, own->map(), Nulls::stay);
  return copy;
}

void hand_down_globals(const Map& values, Map& table) {
  const Value parent = entry_of(values, "global").value_or(Value::of_map());
  const Value own = entry_of(table, "global").value_or(Value::of_map());
  if (has_unknown_keys(parent) || has_unknown_keys(own)) {
    const Value hole = derive_unknown("global", std::array{parent, own});
    if (parent.is_map()) {
      for (const auto& entry : parent.map()) open_shared_maps(entry.value, hole);
    }
    table.set("global", hole);
  } else if (parent.is_map() && own.is_map()) {
    std::vector<Value::Entry> inherited;
    for (const auto& [key, value] : parent.map()) {
      inherited.push_back({key, inherited_global(value, own.map().find(key.string()))});
    }
    set_all(own.map(), std::move(inherited));
    table.set("global", own);
  }
}

void coalesce_into(const Node& node, Map& values, Nulls nulls, const HelmVersion& helm) {
  const Nesting nesting;
  apply_defaults(node, values, nulls, helm);
  for (const Node* child : node.children) {
    // Helm fails unless it is a map, so a hole here can only become one.
    const Value table = opened(entry_of(values, child->name).value_or(Value::of_map()));
    if (!table.is_map()) {
      throw Error(ErrorCode::values, concat("the value `", child->name, "` configures a subchart of ", node.name,
                                            ", so it must be a map, not ", describe_kind(table)));
    }
    values.set(child->name, table);
    hand_down_globals(values, table.map());
    coalesce_into(*child, table.map(), nulls, helm);
  }
}

}  // namespace

Value coalesce(const Node& node, const Value& values, Nulls nulls, const HelmVersion& helm) {
  Value result = deep_copy(values);
  coalesce_into(node, result.map(), nulls, helm);
  return result;
}

}  // namespace chartplan::chart
