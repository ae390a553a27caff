#include "core/chart/values/secret_marker.h"

#include <algorithm>
#include <map>
#include <memory>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/values/tables.h"
#include "core/value/marks.h"
#include "core/value/print.h"

namespace chartplan::chart {
namespace {

// A value in which paths are marked one by one. Each list and map on their ways is copied only once, at the end.
class Marking {
 public:
  explicit Marking(Value value) : value_(std::move(value)) {}

  // False if there is no value at the path.
  bool mark(std::span<const Step> path) {
    const Nesting nesting;
    if (path.empty() || may_become(value_, path[0].index ? Kind::list : Kind::map)) {
      value_ = mark_sensitive(finish());
      parts_.clear();
      return true;
    }
    // It is marked already, and what it holds is not ours to tell.
    if (value_.is_sensitive()) return value_.is_map() || value_.is_list();
    const auto place = std::pair(path[0].index, path[0].key);
    if (const auto found = parts_.find(place); found != parts_.end()) return found->second->mark(path.subspan(1));
    std::optional<Value> child = child_at(path[0]);
    if (!child) return false;
    auto part = std::make_unique<Marking>(*std::move(child));
    if (!part->mark(path.subspan(1))) return false;
    parts_.emplace(place, std::move(part));
    return true;
  }

  Value finish() const {
    if (parts_.empty()) return value_;
    const Nesting nesting;
    if (value_.is_list()) {
      std::vector<Value> items(value_.list().begin(), value_.list().end());
      for (const auto& [place, part] : parts_) items[place.first.value()] = part->finish();
      return Value::of_list(std::move(items));
    }
    const auto copy = make<Map>(value_.map());
    for (const auto& [place, part] : parts_) copy->set(place.second, part->finish());
    return copy;
  }

 private:
  std::optional<Value> child_at(const Step& step) const {
    if (!step.index) return value_.is_map() ? entry_of(value_.map(), step.key) : std::nullopt;
    return *step.index < value_.items().size() ? std::optional(value_.items()[*step.index]) : std::nullopt;
  }

  Value value_;
  std::map<std::pair<std::optional<std::size_t>, std::string>, std::unique_ptr<Marking>> parts_;  // that have a mark
};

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
  Marking marking(values);
  for (Target& target : targets_) {
    if (const auto path = path_within(target.path, table); path && marking.mark(*path)) target.is_found = true;
  }
  Value result = marking.finish();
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
