// Changing some members of a list or map. What stays the same is shared, and not copied.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/base/budget.h"
#include "core/value/value.h"

namespace chartplan {

// Whether one is a copy of the other. Unlike identical(), it takes constant time for collections.
bool is_same_handle(const Value& a, const Value& b);

// A map with change(key, value) for each value, less those for which it gives nullopt. The same map if none changed.
template <typename Change>
Value rewrite_entries(const Value& map, Change change) {
  const Nesting nesting;
  std::optional<std::vector<Value::Entry>> entries;
  for (auto at = map.map().begin(); at != Map::end(); ++at) {
    const Value::Entry& entry = *at;
    std::optional<Value> changed = change(entry.key.string(), entry.value);
    if (!entries && changed && is_same_handle(*changed, entry.value)) continue;
    if (!entries) {
      entries.emplace().reserve(map.map().size());
      entries->assign(map.map().begin(), at);
    }
    if (changed) entries->push_back({entry.key, std::move(*changed)});
  }
  return entries ? Value(map.map().with_entries(std::move(*entries))) : map;
}

// The same for a list, with change(index, item).
template <typename Change>
Value rewrite_items(const Value& list, Change change) {
  const Nesting nesting;
  const List& old_items = list.list();
  std::optional<std::vector<Value>> items;
  for (std::size_t index = 0; index < old_items.size(); ++index) {
    std::optional<Value> changed = change(index, old_items[index]);
    if (!items && changed && is_same_handle(*changed, old_items[index])) continue;
    if (!items) items.emplace(old_items.begin(), &old_items[index]);
    if (changed) items->push_back(std::move(*changed));
  }
  return items ? Value::of_list(std::move(*items), old_items.type()) : list;
}

}  // namespace chartplan
