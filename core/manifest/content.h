// Reading, comparing and rewriting the parts of an object without losing their marks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/budget.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// Collections that code may look inside and show the shape of.
inline bool is_public_map(const Value& value) { return value.is_map() && !value.is_sensitive(); }
inline bool is_public_list(const Value& value) { return value.is_list() && !value.is_sensitive(); }
inline bool is_collection(const Value& value) { return value.is_map() || value.is_list(); }

// "" for anything but a known, public string.
inline std::string_view public_string(const Value& value) { return value.is_plain() ? value.string_or() : ""; }

// As parent[key], but unknown if the parent is, and sensitive if the parent is.
Value field_of(const Value& parent, std::string_view key);
Value annotation_of(const Value& object, std::string_view key);

// The real content of a string of any kind, or "" if it is not known or no string.
std::string reveal_string(const Value& value);

// The real content of a string, number or boolean, secret or not, in which 80, 80.0 and "80" are all "80".
// Unset for anything else, and for a string with a hole.
std::optional<std::string> reveal_scalar(const Value& value);

// Compares real content, whatever the marks and the Go types of numbers. A hole equals nothing.
bool same_content(const Value& a, const Value& b);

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
  return items ? Value::of_list(std::move(*items)) : list;
}

// Copies of a map, with all its marks.
Value with_entry(const Value& map, std::string_view key, Value value);
Value without_entry(const Value& map, std::string_view key);

}  // namespace chartplan::manifest
