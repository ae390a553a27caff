#include "core/manifest/drift.h"

#include <algorithm>

#include "core/manifest/content.h"
#include "core/manifest/equivalence.h"
#include "core/manifest/kinds.h"
#include "core/manifest/old_secrets.h"
#include "core/manifest/ownership.h"
#include "core/manifest/written_fields.h"

namespace chartplan::manifest {
namespace {

// How far ahead in a live list to look for an applied item, which keeps long lists linear.
constexpr std::size_t item_lookahead = 32;

// One field on the three sides. Each is nil where it is absent.
struct Sides {
  Value applied;
  Value desired;
  Value live;
  const Schema* schema;
  Ownership owners;
  std::optional<bool> reverted;  // set inside a list that is written whole, or not at all
  bool hides_live = false;
  // Set inside a value that is owned as a whole, and that someone else wrote last: whether the apply replaces it.
  std::optional<bool> replaced;

  Sides field(std::string_view key) const {
    return {
        applied[key], field_of(desired, key), live[key], &schema->field(key), owners.field(key), reverted, hides_live,
        replaced};
  }

  Sides item(const Value& applied_item, const Value& desired_item, const Value& live_item,
             Ownership item_owners) const {
    return {applied_item,           desired_item, live_item,  &schema->item(),
            std::move(item_owners), reverted,     hides_live, replaced};
  }

  bool has_secret() const { return hides_live || has_secrets(applied) || has_secrets(desired); }
};

// Pairs the items that the server can have made of each other, then the rest by position.
std::vector<Pair> match_live_items(std::span<const Value> applied, std::span<const Value> live, const Schema& schema) {
  std::vector<Pair> pairs;
  Pair next{0, 0};
  const auto advance_to = [&](std::size_t x, std::size_t y) {
    while (next.before < x || next.after < y) {
      pairs.push_back({next.before < x ? next.before++ : Pair::none, next.after < y ? next.after++ : Pair::none});
    }
  };
  for (std::size_t x = 0; x < applied.size() && applied.size() != live.size(); ++x) {
    const auto window = live.subspan(next.after, std::min(item_lookahead, live.size() - next.after));
    const auto found =
        std::ranges::find_if(window, [&](auto& item) { return is_stored_as(applied[x], item, "", schema); });
    if (found == window.end()) continue;
    advance_to(x, static_cast<std::size_t>(&*found - live.data()));
    pairs.push_back({next.before++, next.after++});
  }
  advance_to(applied.size(), live.size());
  return pairs;
}

// Empty if the map has none. It lives as long as the map.
std::string_view alternative_in(const Value& map, const Schema& schema) {
  if (!map.is_map() || schema.alternatives.empty()) return {};
  for (const auto& [key, value] : map.revealed().map()) {  // what it gives is a word of the schema
    if (schema.is_alternative(key.string()) && reveal_scalar(value) != "") return key.string();
  }
  return {};
}

class DriftFinder {
 public:
  DriftFinder(const Applier& applier, const Value& live)
      : applier_(applier),
        ignores_live_(!applier.server_side && is_patched_blindly(live)),
        has_first_spec_(has_first_spec(applier, live)) {}

  std::vector<Drift> run(const Sides& object) && {
    compare(object);
    return std::move(drift_);
  }

 private:
  // Helm's patch for a kind that it has no Go type for goes from the old manifest to the new.
  static bool is_patched_blindly(const Value& live) {
    const BuiltInKind* built_in = built_in_kind_of(live);
    return built_in == nullptr || built_in->kind == "APIService";
  }

  // Whether the spec is as Helm created it: any change to a spec raises the generation.
  static bool has_first_spec(const Applier& applier, const Value& live) {
    return applier.wrote_applied_last && reveal_scalar(live["metadata"]["generation"]) == "1" &&
           Ownership(live).field("spec").is_only(applier.manager);
  }

  std::string_view name() const { return path_.empty() || path_.back().index ? std::string_view() : path_.back().key; }

  // Any other writer takes a field over as it changes it. So if Helm still owns one, the server made the difference.
  bool is_as_helm_left_it(const Sides& sides) const {
    return applier_.wrote_applied_last && !sides.applied.is_map() && !sides.owners.is_divided() &&
           sides.owners.is_only(applier_.manager) && !(sides.live.is_list() && sides.live.list().empty());
  }

  bool is_taken_whole(const Ownership& owners) const {
    const std::vector<std::string_view> managers = owners.managers();
    return !owners.is_divided() && !managers.empty() && std::ranges::count(managers, applier_.manager) == 0;
  }

  // The server drops the fields that it does not know, and those of features that are turned off.
  bool was_never_stored(const Sides& sides) const {
    if (!sides.live.is_nil() || path_.empty()) return false;
    return sides.schema->type == Schema::Type::undeclared || (has_first_spec_ && path_[0].key == "spec");
  }

  bool is_reverted(const Sides& sides) const {
    if (sides.reverted) return *sides.reverted;
    if (sides.desired.is_nil())
      return !sides.live.is_nil() && (!applier_.server_side || sides.owners.managers().empty());
    if (ignores_live_ && same_content(sides.applied, sides.desired)) return false;
    return !is_stored_as(sides.desired, sides.live, name(), *sides.schema);
  }

  void report(const Sides& sides, bool reverted) {
    const bool changes_shape = is_collection(sides.applied) || is_collection(sides.live);
    Value live = sides.has_secret() || changes_shape ? mark_sensitive(sides.live) : sides.live;
    if (is_collection(live) && sides.applied.is_sensitive()) live = live.with_sensitive();
    drift_.push_back({{live.is_nil() ? Edit::remove : Edit::change, path_, sides.applied, live}, reverted});
  }

  void compare_at(Step step, const Sides& sides) {
    path_.push_back(std::move(step));
    compare(sides);
    path_.pop_back();
  }

  void compare(Sides sides) {
    if (same_content(sides.applied, sides.live) || is_as_helm_left_it(sides) || was_never_stored(sides)) return;
    const Nesting nesting;
    const bool has_parts = sides.applied.is_plain() && is_collection(sides.applied) &&
                           (sides.live.is_nil() || sides.live.kind() == sides.applied.kind());
    if (!has_parts) {
      if (!is_stored_as(sides.applied, sides.live, name(), *sides.schema)) report(sides, is_reverted(sides));
      return;
    }
    if (is_taken_whole(sides.owners)) {
      // A patch merges every map, whatever the server would do.
      sides.replaced = !sides.desired.is_nil() && (applier_.server_side || (sides.applied.is_list() && !ignores_live_));
    }
    const std::size_t first = drift_.size();
    if (sides.applied.is_map()) {
      compare_maps(sides);
    } else {
      compare_lists(sides);
    }
    if (sides.live.is_nil() && drift_.size() > first) report_as_one_removal(sides, first);
  }

  void report_as_one_removal(const Sides& sides, std::size_t first) {
    const bool reverted = std::ranges::any_of(std::span(drift_).subspan(first), &Drift::reverted);
    drift_.resize(first);
    report(sides, reverted);
  }

  void compare_maps(const Sides& sides) {
    const std::string_view chosen = alternative_in(sides.applied, *sides.schema);
    const std::string_view instead = sides.live[chosen].is_nil() ? alternative_in(sides.live, *sides.schema) : "";
    const bool is_swapped = !chosen.empty() && !instead.empty();
    for (const auto& [key, value] : sides.applied.map()) {
      path_.push_back({.key = std::string(key.string())});
      const Sides field = sides.field(key.string());
      if (is_swapped && key.string() == chosen) {
        report(field, !field.desired.is_nil());  // even `emptyDir: {}`, which would pass for an omitted zero
      } else {
        compare(field);
      }
      path_.pop_back();
    }
    if (is_swapped) {
      report_swapped_in(sides, instead);
    } else if (sides.replaced.has_value() && sides.live.is_map()) {
      report_added_keys(sides);
    }
    // An env entry added by hand is worth knowing of even in a container that had none.
    if (std::ranges::find(path_, "template", &Step::key) == path_.end()) return;
    for (const Schema::Field& field : sides.schema->fields) {
      const std::string_view key = field.name;
      if (!field.schema->is_merged() || sides.applied.map().contains(key) || !sides.live[key].is_list()) continue;
      Sides list = sides.field(key);
      list.applied = Value::of_list();
      compare_at({.key = std::string(key)}, list);
    }
  }

  void report_added_key(const Sides& map, std::string_view key, bool is_masked, bool reverted) {
    drift_.push_back(
        {{.edit = Edit::add, .path = path_, .after = is_masked ? mark_sensitive(map.live[key]) : map.live[key]},
         reverted});
    drift_.back().field.path.push_back({.key = std::string(key)});
  }

  void report_added_keys(const Sides& map) {
    for (const auto& [key, value] : map.live.map()) {
      const std::string_view field = key.string();
      if (map.applied.map().contains(field) || may_be_filled_in(value, field, map.schema->field(field))) continue;
      report_added_key(map, field, map.has_secret() || !applier_.wrote_applied_last,
                       *map.replaced && field_of(map.desired, field).is_nil());
    }
  }

  // The patch of a volume, alone, lists the fields to keep.
  void report_swapped_in(const Sides& map, std::string_view key) {
    const bool is_volume = map.schema->is_alternative("emptyDir");
    const bool is_removed = map.reverted.value_or(!applier_.server_side && is_volume);
    const std::string_view wanted = alternative_in(map.desired, *map.schema);
    report_added_key(map, key, /*is_masked=*/true, is_removed && wanted != key);
    drift_.back().clashes = !is_removed && !wanted.empty() && wanted != key;
  }

  void compare_lists(Sides sides) {
    const ListType type(*sides.schema, sides.owners);
    const auto has_key = [&](const Value& item) { return reveal_key(item, type.names()).has_value(); };
    const bool is_keyed = type.is_merged() && std::ranges::all_of(sides.applied.items(), has_key);
    if (!is_keyed || ignores_live_) sides.reverted = is_reverted(sides);
    if (is_keyed) {
      compare_by_key(sides, type.names());
    } else {
      // A secret may have moved to another position.
      sides.hides_live = sides.has_secret();
      compare_by_position(sides, type.names());
    }
  }

  void compare_by_position(const Sides& list, KeyNames names) {
    const auto applied = list.applied.items();
    const auto live = list.live.items();
    for (const Pair& pair : match_live_items(applied, live, list.schema->item())) {
      if (pair.before == Pair::none) {
        const bool is_masked = list.hides_live || !applier_.wrote_applied_last;
        report_added(pair.after, is_masked ? mark_sensitive(live[pair.after]) : live[pair.after], names,
                     *list.reverted);
      } else {
        compare_item(step_to_item(pair.before, applied[pair.before], names),
                     list.item(applied[pair.before], {}, pair.is_match() ? live[pair.after] : Value(), {}));
      }
    }
  }

  void compare_by_key(const Sides& list, KeyNames names) {
    const KeyedItems applied(list.applied.items(), names);
    const KeyedItems desired(list.desired.items(), names);
    const KeyedItems live(list.live.items(), names);
    const auto is_public = [&](const Value& item) { return public_key(item, names).has_value(); };
    const bool has_public_keys = !list.hides_live && !list.desired.is_sensitive() &&
                                 std::ranges::all_of(list.applied.items(), is_public) &&
                                 std::ranges::all_of(list.desired.items(), is_public);
    std::size_t index = 0;
    for (const Value& item : list.applied.items()) {
      const Value& live_item = live.like(item);
      const Value wanted = list.desired.is_plain() ? desired.like(item) : list.desired;
      const Step step = step_to_item(index++, item, names);
      if (applied.is_overridden(item)) continue;
      compare_item(step, list.item(item, wanted, live_item, list.owners.item(live_item, names)));
    }
    // A server-side apply leaves one item for each key that it has. Repeats that the chart made are no drift.
    const auto is_repeat = [&](const Value& item) { return applied.is_overridden(item); };
    const bool drops_repeats = applier_.server_side && std::ranges::none_of(list.applied.items(), is_repeat);
    for (index = 0; index < list.live.items().size(); ++index) {
      const Value& item = list.live.items()[index];
      const auto report_item = [&](bool is_removed) {
        report_added(index, has_public_keys ? mark_all_but_keys(item, names) : mark_sensitive(item), names, is_removed);
      };
      if (!applied.like(item).is_nil()) {
        if (drops_repeats && live.is_overridden(item) && !desired.like(item).is_nil()) report_item(true);
        continue;
      }
      const Ownership owners = list.owners.item(item, names);
      if (list.owners.is_divided() && owners.managers().empty()) continue;  // an admission controller put it there
      report_item(desired.like(item).is_nil() && removes_added_item(list, owners));
    }
  }

  // A merge leaves the items of others alone, but a patch that drops the whole list takes them along.
  bool removes_added_item(const Sides& list, const Ownership& item_owners) const {
    if (list.reverted) return *list.reverted;
    if (applier_.server_side) return item_owners.is_only(applier_.manager);
    return list.desired.is_nil() && !list.applied.list().empty();
  }

  void compare_item(Step step, const Sides& item) {
    path_.push_back(std::move(step));
    if (item.live.is_nil() && !item.applied.is_nil()) {
      report(item, item.reverted.value_or(!item.desired.is_nil()));
    } else {
      compare(item);
    }
    path_.pop_back();
  }

  void report_added(std::size_t index, const Value& item, KeyNames names, bool reverted) {
    drift_.push_back({{.edit = Edit::add, .path = path_, .after = item}, reverted});
    drift_.back().field.path.push_back(step_to_item(index, item, names));
  }

  const Applier& applier_;
  bool ignores_live_;
  bool has_first_spec_;
  Path path_;
  std::vector<Drift> drift_;
};

}  // namespace

std::vector<Drift> find_drift(const Value& applied, const Value& desired, const Value& live, const Applier& applier) {
  if (!applied.is_map() || desired.is_nil()) return {};
  return DriftFinder(applier, live).run({written_fields(applied), desired, live, &schema_of(live), Ownership(live)});
}

}  // namespace chartplan::manifest
