#include "core/manifest/ignore.h"

#include <algorithm>
#include <functional>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/glob.h"
#include "core/value/pointer.h"
#include "core/value/rewrite.h"

namespace chartplan::manifest {
namespace {

bool applies_to(const IgnoreRule& rule, const Identity& identity) {
  const auto fits = [](const std::string& glob, const Value& part) {
    return glob.empty() || matches_glob(glob, display(part));
  };
  return fits(rule.kind, identity.kind) && fits(rule.namespace_, identity.namespace_) && fits(rule.name, identity.name);
}

void check_label_glob(std::string_view part, std::string_view glob) {
  if (std::ranges::all_of(glob, [](char c) { return is_alnum(c) || c == '-' || c == '*' || c == '?'; })) return;
  throw Error(ErrorCode::invalid_request,
              concat("an ignore rule's ", part, " can hold only letters, digits, -, * and ?, unlike \"", glob,
                     "\"; a field is named by a JSON Pointer, such as /data/key"));
}

// What is left of the rules' paths at some place in an object.
class PathFilter {
 public:
  using Parts = std::span<const std::string>;

  void add(Parts parts) {
    for (;; parts = parts.subspan(1)) {
      const auto is_same = [&](Parts other) { return other.data() == parts.data() && other.size() == parts.size(); };
      if (std::ranges::none_of(rests_, is_same)) rests_.push_back(parts);
      if (parts.empty() || parts[0] != "**") return;
    }
  }

  // Whether nothing is left of the change. If it adds or removes a collection, what is ignored is taken out of that.
  bool absorbs(FieldChange& change) const {
    PathFilter filter = *this;
    for (const Step& step : change.path) {
      if (filter.covers_all()) break;
      filter = filter.after([&](const std::string& glob) { return matches_step(glob, step); });
    }
    if (filter.covers_all()) return true;
    if (change.edit == Edit::change) return false;
    Value& value = change.edit == Edit::add ? change.after : change.before;
    std::optional<Value> rest = filter.prune(value);
    if (rest) value = std::move(*rest);
    return !rest;
  }

 private:
  static bool matches_step(std::string_view glob, const Step& step) {
    if (!step.index) return matches_glob(glob, step.key);
    return matches_glob(glob, std::to_string(*step.index)) ||
           (!step.key.empty() && matches_glob(glob, concat(step.key, '=', step.label)));
  }

  static bool matches_item(std::string_view glob, std::size_t index, const Value& item) {
    const std::string_view key = glob.substr(0, glob.find('='));
    const Value label = field_of(item, key);
    const auto text = label.is_plain() ? reveal_scalar(label) : std::nullopt;
    return matches_step(glob, text ? Step{std::string(key), index, *text} : Step{.index = index});
  }

  bool covers_all() const { return std::ranges::any_of(rests_, &Parts::empty); }

  template <typename Matches>
  PathFilter after(Matches matches) const {
    PathFilter next;
    for (const Parts rest : rests_) {
      if (rest[0] == "**") {
        next.add(rest);
      } else if (matches(rest[0])) {
        next.add(rest.subspan(1));
      }
    }
    return next;
  }

  // Unset if all that the value held is ignored.
  std::optional<Value> prune(const Value& value) const {
    if (covers_all()) return std::nullopt;
    if (rests_.empty() || !value.is_plain() || !is_collection(value)) return value;
    const auto prune_entry = [&](std::string_view key, const Value& child) {
      return after([&](const std::string& glob) { return matches_glob(glob, key); }).prune(child);
    };
    const auto prune_item = [&](std::size_t index, const Value& item) {
      return after([&](const std::string& glob) { return matches_item(glob, index, item); }).prune(item);
    };
    Value rest = value.is_map() ? rewrite_entries(value, prune_entry) : rewrite_items(value, prune_item);
    const bool is_empty = rest.is_map() ? rest.map().empty() : rest.list().empty();
    if (is_empty && !identical(rest, value)) return std::nullopt;
    return rest;
  }

  std::vector<Parts> rests_;
};

template <typename Item, typename ChangeOf>
void remove_ignored(std::span<const IgnoreRule> rules, const Identity& identity, std::vector<Item>& items,
                    ChangeOf change_of) {
  if (items.empty()) return;
  std::vector<std::vector<std::string>> paths;
  for (const IgnoreRule& rule : rules) {
    if (applies_to(rule, identity)) paths.push_back(split_pointer(rule.path));
  }
  if (paths.empty()) return;
  PathFilter filter;
  for (const auto& parts : paths) filter.add(parts);
  std::vector<Item> kept;
  for (Item& item : items) {
    if (!filter.absorbs(std::invoke(change_of, item))) kept.push_back(std::move(item));
  }
  items = std::move(kept);
}

}  // namespace

IgnoreRules::IgnoreRules(std::vector<IgnoreRule> rules) : rules_(std::move(rules)) {
  for (const IgnoreRule& rule : rules_) {
    check_label_glob("kind", rule.kind);
    check_label_glob("namespace", rule.namespace_);
    if (split_pointer(rule.path).empty() && rule.kind.empty() && rule.namespace_.empty() && rule.name.empty()) {
      throw Error(ErrorCode::invalid_request,
                  "an empty ignore rule would hide every change: give it a kind, a namespace, a name or a path");
    }
  }
}

bool IgnoreRules::ignores_object(const Identity& identity) const {
  return std::ranges::any_of(rules_, [&](const auto& rule) { return rule.path.empty() && applies_to(rule, identity); });
}

void IgnoreRules::filter(const Identity& identity, std::vector<FieldChange>& changes) const {
  remove_ignored(rules_, identity, changes, std::identity());
}

void IgnoreRules::filter(const Identity& identity, std::vector<Drift>& drift) const {
  remove_ignored(rules_, identity, drift, &Drift::field);
}

}  // namespace chartplan::manifest
