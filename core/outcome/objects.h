// Reading and editing objects in which any part may be absent or unknown.
#pragma once

#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/release/write.h"
#include "core/value/trail.h"
#include "core/value/value.h"

namespace chartplan::outcome {

// The real content of a scalar, and "" for nil. Unset if it is not known, or is a collection.
std::optional<std::string> text_of(const Value& value);

// Certain to be neither absent nor "".
bool is_set(const Value& value);

inline bool is_empty_map(const Value& value) { return value.is_map() && value.map().empty(); }

// None unless it is a map.
inline std::ranges::subrange<SortedEntries::Iterator> entries_of(const Value& map) {
  return {map.is_map() ? map.map().begin() : Map::end(), Map::end()};
}
inline bool has_entry(const Value& map, std::string_view key) { return map.is_map() && map.map().contains(key); }

// A shallow copy to write to, or a new map in place of anything else.
Value editable(const Value& map);

// Nil removes the entry.
void put(const Value& map, std::string_view key, const Value& value);

// A copy with that entry of its metadata put. The same object if it, or its metadata, is unknown or malformed.
Value with_metadata(const Value& object, std::string_view key, const Value& value);

// A value, with its field's name as the API server would give it: "spec.ports[0].port".
class Place {
 public:
  explicit Place(Value root) : value(std::move(root)) {}

  Value value;

  Place operator[](std::string_view key) const;  // unknown if this is
  Place of_entry(const Value::Entry& entry) const;
  Place item(std::size_t index) const;
  std::vector<Place> items() const;

  std::string field() const;
  release::Cause cause(std::string_view message) const { return {field(), std::string(message)}; }

 private:
  Place(Value child, const Place& parent, Value step);

  Trail<Value> trail_;  // of keys and indexes
};

// "spec.replicas: must be a whole number"
std::string sentence_of(const release::Cause& cause);

// What stands against a write. No message quotes a value.
struct Findings {
  std::vector<release::Cause> certain;
  std::vector<release::Cause> possible;

  void add(release::Cause cause, bool is_certain = true) {
    (is_certain ? certain : possible).push_back(std::move(cause));
  }
};

}  // namespace chartplan::outcome
