#include "core/chart/values/tables.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "core/base/strings.h"
#include "core/value/marks.h"

namespace chartplan::chart {

bool may_become(const Value& value, Kind kind) {
  return value.is_unknown() && (eventual_kind(value) == kind || eventual_kind(value) == Kind::unknown);
}

bool has_unknown_keys(const Value& value) {
  return value.is_map() ? !value.map().unlisted().is_nil() : may_become(value, Kind::map);
}

std::optional<Value> entry_of(const Map& table, std::string_view key) {
  if (const Value* listed = table.find(key)) return *listed;
  if (table.unlisted().is_nil()) return std::nullopt;
  return derive_unknown("entry", std::array{table.unlisted(), Value(key)});
}

std::optional<Value> entry_at(const Value& values, std::string_view dotted_path) {
  std::optional<Value> entry = values;
  for (const std::string_view key : split(dotted_path, ".")) {
    const Value table = entry ? opened(*entry) : Value();
    if (!table.is_map()) return std::nullopt;
    entry = entry_of(table.map(), key);
  }
  return entry;
}

Value opened(const Value& value) {
  if (!may_become(value, Kind::map)) return value;
  Value table = Value::of_map();
  table.map().set_unlisted(derive_unknown("keys", {&value, 1}, UnknownType::map));
  return table;
}

void set_all(Map& table, std::vector<Value::Entry> entries) {
  constexpr std::size_t cheap_to_shift = 64;
  if (table.size() > cheap_to_shift && entries.size() > cheap_to_shift) {
    // Refilled in order, the map only ever grows at its end. Of equal keys, the new one comes last.
    const auto key_of = [](const Value::Entry& entry) { return entry.key.string(); };
    std::vector<Value::Entry> all;
    std::ranges::merge(table, entries, std::back_inserter(all), {}, key_of, key_of);
    entries = std::move(all);
    Value unlisted = table.unlisted();
    table.clear();
    table.set_unlisted(std::move(unlisted));
  }
  for (auto& [key, value] : entries) table.set(key.string(), std::move(value));
}

}  // namespace chartplan::chart
