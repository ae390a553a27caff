#include "core/chart/values/merge.h"

#include <array>
#include <ranges>

#include "core/base/budget.h"
#include "core/chart/values/tables.h"
#include "core/value/hole.h"
#include "core/value/marks.h"

namespace chartplan::chart {
namespace {

// Whether the result depends on what a hole will be: it may be absent, or it may be a map that gets merged.
bool is_open_merge(const Value& value, const Value& fallback) {
  if (may_be_absent(value)) return true;
  return may_become(value, Kind::map) && (fallback.is_map() || may_become(fallback, Kind::map));
}

Value unknown_merge(const Value& value, const Value& fallback) {
  return derive_unknown("defaults", std::array{value, fallback},
                        eventual_kind(value) == Kind::map ? UnknownType::map : UnknownType::any);
}

Value overridden(const Value& earlier, const Value& later) {
  if (!later.is_map()) return is_open_merge(later, earlier) ? unknown_merge(later, earlier) : later;
  const Value table = opened(earlier);
  if (!table.is_map()) return later;
  if (has_unknown_keys(later)) return unknown_merge(later, earlier);
  const auto merged = make<Map>(table.map());  // a YAML alias may have put the earlier map in other places too
  override_values(*merged, later.map());
  if (later.map().has_secret_keys()) merged->mark_secret_keys();
  return merged;
}

void erase_all(Map& table, const std::vector<Value>& keys) {
  for (const Value& key : keys | std::views::reverse) {
    spend_steps(1 + table.size() / 256);
    table.erase(key.string());
  }
}

}  // namespace

void override_values(Map& values, const Map& later) {
  const Nesting nesting;
  std::vector<Value::Entry> changes;
  for (const auto& [key, value] : later) {
    const bool may_merge = value.is_map() || value.is_unknown();
    const auto earlier = may_merge ? entry_of(values, key.string()) : std::nullopt;
    changes.push_back({key, earlier ? overridden(*earlier, value) : value});
  }
  set_all(values, std::move(changes));
}

void fill_values(Map& values, const Map& defaults, Nulls nulls,
                 const std::function<bool(std::string_view key)>& keeps_nulls) {
  const Nesting nesting;
  std::vector<Value::Entry> changes;
  std::vector<Value::Entry> hidden;  // defaults that unlisted keys may replace
  std::vector<Value> removed;
  // By index, since import-values can put a map inside the one that is being filled from it.
  for (std::size_t i = 0; i < defaults.size(); ++i) {
    Value::Entry fallback = defaults.at(i);
    const std::string_view key = fallback.key.string();
    const Value* const found = values.find(key);
    if (found == nullptr) {
      (values.unlisted().is_nil() ? changes : hidden).push_back(std::move(fallback));
    } else if (const Value value = *found; value.is_nil()) {
      if (nulls == Nulls::remove) removed.push_back(fallback.key);
    } else if (is_open_merge(value, fallback.value)) {
      changes.push_back({fallback.key, unknown_merge(value, fallback.value)});
    } else if (value.is_map() && has_unknown_keys(fallback.value)) {
      fill_from_unknown(value.map(), fallback.value);
    } else if (value.is_map() && fallback.value.is_map()) {
      fill_values(value.map(), fallback.value.map(), keeps_nulls && keeps_nulls(key) ? Nulls::stay : nulls);
    }
  }
  erase_all(values, removed);
  set_all(values, std::move(changes));
  if (!hidden.empty()) values.set_unlisted(unknown_merge(values.unlisted(), Value::of_map(std::move(hidden))));
}

void fill_from_unknown(Map& values, const Value& defaults) {
  const Nesting nesting;
  std::vector<Value::Entry> changes;
  for (const auto& [key, value] : values) {
    const Value fallback = derive_unknown("entry", std::array{defaults, key});
    if (value.is_map()) fill_from_unknown(value.map(), fallback);
    if (value.is_nil() || is_open_merge(value, fallback)) changes.push_back({key, unknown_merge(value, fallback)});
  }
  set_all(values, std::move(changes));
  values.set_unlisted(derive_unknown("defaults", std::array{values.unlisted(), defaults}, UnknownType::map));
}

}  // namespace chartplan::chart
