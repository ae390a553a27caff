// Maps of values in which any part may be unknown. Helm calls a map a table.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan::chart {

// A hole that may turn out to be of that kind.
bool may_become(const Value& value, Kind kind);

// A hole that may be a map, or a map that may have keys that it does not list.
bool has_unknown_keys(const Value& value);

// Nothing if the key is certain to be absent, and a hole if that is not known.
std::optional<Value> entry_of(const Map& table, std::string_view key);

// The entry at a path with dots, as in a condition or in import-values.
std::optional<Value> entry_at(const Value& values, std::string_view dotted_path);

// Turns a hole that may be a map into a map with unlisted keys, to which known ones can be added. Others stay.
Value opened(const Value& value);

// As Map::set for each, in linear time. The entries must be in order.
void set_all(Map& table, std::vector<Value::Entry> entries);

}  // namespace chartplan::chart
