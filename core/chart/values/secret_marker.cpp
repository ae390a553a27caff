#include "core/chart/values/secret_marker.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/values/tables.h"
#include "core/value/marks.h"
#include "core/value/print.h"

namespace chartplan::chart {
namespace {

// The maps that were copied for earlier paths, and can be written to.
using Copies = std::map<const Map*, Ref<Map>>;

// Nothing if there is no value at the path.
std::optional<Value> mark_sensitive_at(const Value& value, std::span<const Step> path, Copies& copies) {
  const Nesting nesting;
  if (path.empty() || may_become(value, path[0].index ? Kind::list : Kind::map)) return mark_sensitive(value);
  if (const auto index = path[0].index) {
    auto item =
        *index < value.items().size() ? mark_sensitive_at(value.list()[*index], path.subspan(1), copies) : std::nullopt;
    if (!item) return std::nullopt;
    std::vector<Value> items(value.list().begin(), value.list().end());
    items[*index] = std::move(*item);
    return Value::of_list(std::move(items));
  }
  const auto entry = value.is_map() ? entry_of(value.map(), path[0].key) : std::nullopt;
  const auto marked = entry ? mark_sensitive_at(*entry, path.subspan(1), copies) : std::nullopt;
  if (!marked) return std::nullopt;
  Ref<Map> copy = copies.contains(&value.map()) ? Ref<Map>(&value.map()) : make<Map>(value.map());
  copies.emplace(copy.get(), copy);
  copy->set(path[0].key, *marked);
  return copy;
}

// What is left of a path from the root once it is inside that table. Nothing if it leads elsewhere.
std::optional<std::span<const Step>> path_within(std::span<const Step> path, std::span<const std::string> table) {
  for (const std::string& key : table) {
    if (path.empty() || path[0].key == "global") break;
    if (path[0].key != key) return std::nullopt;
    path = path.subspan(1);
  }
  return path;
}

}  // namespace

SecretMarker::SecretMarker(const Secrecy& secrecy) {
  for (const std::string& text : secrecy.paths) targets_.push_back({text, parse_path(text)});
  for (const std::string& text : secrecy.keys) {
    auto pattern = Glob::parse(ascii_lower(text), Glob::Syntax::key);
    if (!pattern)
      throw Error(ErrorCode::values,
                  concat("the pattern ", go_quote(text), " is malformed; it takes *, ? and classes such as [a-z]"));
    keys_.push_back({text, std::move(*pattern)});
  }
}

Value SecretMarker::apply(const Value& values, std::span<const std::string> table) {
  Value result = values;
  Copies copies;
  for (Target& target : targets_) {
    const auto path = path_within(target.path, table);
    if (auto marked = path ? mark_sensitive_at(result, *path, copies) : std::nullopt) {
      result = std::move(*marked);
      target.is_found = true;
    }
  }
  if (keys_.empty()) return result;
  const bool is_secret_table = std::ranges::any_of(table, [this](const auto& key) { return is_secret_key(key); });
  return is_secret_table ? mark_sensitive(result) : by_key(result);
}

std::vector<std::string> SecretMarker::unused_paths() const {
  std::vector<std::string> unused;
  for (const Target& target : targets_) {
    if (!target.is_found) unused.push_back(target.text);
  }
  return unused;
}

std::vector<std::string> SecretMarker::unused_keys() const {
  std::vector<std::string> unused;
  for (const Key& key : keys_) {
    if (!key.is_found) unused.push_back(key.text);
  }
  return unused;
}

Value SecretMarker::by_key(const Value& value) {
  const Nesting nesting;
  if (value.is_sensitive()) return value;
  if (value.is_list()) {
    std::vector<Value> items;
    for (const Value& item : value.list()) items.push_back(by_key(item));
    return Value::of_list(std::move(items));
  }
  if (!value.is_map()) return value;
  const auto copy = make<Map>(value.map());
  for (const auto& [key, child] : value.map()) {
    const Value searched = by_key(child);  // even under a secret key, or a pattern that matches there would seem unused
    copy->set(key.string(), is_secret_key(key.string()) ? mark_sensitive(searched) : searched);
  }
  return copy;
}

bool SecretMarker::is_secret_key(std::string_view key) {
  const std::string lower = ascii_lower(key);
  bool is_secret = false;
  for (Key& secret : keys_) {
    if (secret.pattern.matches(lower)) is_secret = secret.is_found = true;
  }
  return is_secret;
}

}  // namespace chartplan::chart
