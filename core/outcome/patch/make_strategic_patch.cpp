#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "core/base/strings.h"
#include "core/manifest/kinds.h"
#include "core/outcome/objects.h"
#include "core/outcome/patch/directives.h"
#include "core/outcome/patch/strategic_patch.h"
#include "core/value/marks.h"

namespace chartplan::outcome {
namespace {

using manifest::same_content;
using manifest::Schema;

// A patch is made in two halves: what to set, against the live object, and what to remove, against the old manifest.
enum class Half : std::uint8_t { settings, removals };

bool has_unknown_key(const Value& list, const Schema& schema) {
  return std::ranges::any_of(
      list.items(), [&](const Value& item) { return item.is_unknown() || has_holes(patch_key_of(item, schema)); });
}

Value key_alone(const Value& item, const Schema& list) {
  return list.key_names().empty() ? item : Value::of_map({{list.keys[0], patch_key_of(item, list)}});
}

// The items of two lists that have one key. Where several do, Kubernetes pairs them from the last backwards.
struct Namesakes {
  std::vector<Value> before;
  std::vector<Value> after;
};

std::map<std::string, Namesakes> by_patch_key(const Value& before, const Value& after, const Schema& list) {
  std::map<std::string, Namesakes> groups;
  const auto group_of = [&](const Value& item) -> Namesakes& {
    return groups[text_of(patch_key_of(item, list)).value_or("")];
  };
  for (const Value& item : before.items()) group_of(item).before.push_back(item);
  for (const Value& item : after.items()) group_of(item).after.push_back(item);
  return groups;
}

Value take_last(std::vector<Value>& items) {
  Value last = std::move(items.back());
  items.pop_back();
  return last;
}

class HalfMaker {
 public:
  HalfMaker(Half half, std::optional<release::Cause>& fault) : sets_(half == Half::settings), fault_(fault) {}

  Value diff_maps(const Value& before, const Place& after, const Schema& schema) {
    const Nesting nesting;
    Value patch = Value::of_map();
    for (const auto& [key, value] : after.value.map()) {
      const Value* earlier = before.map().find(key.string());
      if (earlier != nullptr && earlier->kind() == value.kind() && manifest::is_collection(value)) {
        diff_collections(patch, key.string(), *earlier, after[key.string()], schema.field(key.string()));
      } else if (sets_ && (earlier == nullptr || !same_content(*earlier, value))) {
        patch.map().set(key.string(), value);
      }
    }
    bool loses_a_field = false;
    for (const auto& [key, value] : before.map()) {
      if (has_entry(after.value, key.string())) continue;
      if (!sets_) patch.map().set(key.string(), {});
      loses_a_field = loses_a_field || !value.is_nil();
    }
    if (schema.patch == Schema::Patch::retain_keys && (loses_a_field || !patch.map().empty())) {
      list_retained(patch, after.value);
    }
    return patch;
  }

 private:
  static void list_retained(const Value& patch, const Value& after) {
    std::vector<Value> names;
    for (const auto& [key, value] : after.map()) {
      if (!value.is_nil()) names.push_back(key);
    }
    if (!names.empty()) patch.map().set(retain_directive, Value::of_list(std::move(names)));
  }

  void diff_collections(const Value& patch, std::string_view name, const Value& before, const Place& after,
                        const Schema& schema) {
    if (after.value.is_map() && schema.patch == Schema::Patch::replace) {
      if (sets_) patch.map().set(name, after.value);
    } else if (schema.type == Schema::Type::undeclared) {
      if (!has_holes(after.value) && !same_content(before, after.value))
        fault_ = after.cause("is not a field of this kind, so Helm cannot patch it");
    } else if (after.value.is_map()) {
      const Value changes = diff_maps(before, after, schema);
      if (!changes.map().empty()) patch.map().set(name, changes);
    } else if (!is_patched_by_item(schema)) {
      if (sets_ && !same_content(before, after.value)) patch.map().set(name, after.value);
    } else if (has_unknown_key(before, schema) || has_unknown_key(after.value, schema)) {
      if (sets_) patch.map().set(name, derive_unknown("patch", std::array{before, after.value}, UnknownType::list));
    } else if (before.items().empty()) {
      if (sets_ && !after.value.items().empty()) patch.map().set(name, after.value);
    } else if (has_keys(before, after, schema)) {
      diff_lists(patch, name, before, after, schema);
    }
  }

  bool has_keys(const Value& before, const Place& after, const Schema& list) {
    const auto has_key = [&](const Value& item) { return list.key_names().empty() || has_entry(item, list.keys[0]); };
    if (std::ranges::all_of(before.items(), has_key) && std::ranges::all_of(after.value.items(), has_key)) return true;
    fault_ = after.cause(
        concat("an item has no `", list.keys[0], "`, in this revision or the last, so Helm cannot patch it"));
    return false;
  }

  void diff_lists(const Value& patch, std::string_view name, const Value& before, const Place& after,
                  const Schema& list) {
    const bool is_set_of_scalars = list.key_names().empty();
    const std::span<const Value> wanted = after.value.items();
    const Positions positions(wanted, list);
    const std::vector<Place> places = after.items();
    std::vector<Value> items;
    std::vector<Value> gone;
    for (auto& [key, group] : by_patch_key(before, after.value, list)) {
      while (!group.before.empty() && !group.after.empty()) {
        const Value earlier = take_last(group.before);
        const Value item = take_last(group.after);
        if (is_set_of_scalars) continue;
        Place place = places.at(positions.of(item));
        place.value = item;
        const Value changes = diff_maps(earlier, place, list.item());
        if (!changes.map().empty()) items.push_back(manifest::with_entry(changes, list.keys[0], item[list.keys[0]]));
      }
      if (sets_) items.insert(items.end(), group.after.rbegin(), group.after.rend());
      if (!sets_) gone.insert(gone.end(), group.before.begin(), group.before.end());
    }
    std::ranges::stable_sort(items, {}, [&](const Value& item) { return positions.of(item); });

    // Kubernetes sorts the live items of a set before it looks whether the order differs.
    std::vector<Value> present(before.items().begin(), before.items().end());
    if (is_set_of_scalars) std::ranges::sort(present, {}, text_of);
    const auto same_key = [&](const Value& a, const Value& b) {
      return same_content(patch_key_of(a, list), patch_key_of(b, list));
    };
    if (!items.empty() || !gone.empty() || (sets_ && !std::ranges::equal(present, wanted, same_key))) {
      std::vector<Value> order;
      for (const Value& item : wanted) order.push_back(key_alone(item, list));
      if (!order.empty()) patch.map().set(concat(order_directive, name), Value::of_list(std::move(order)));
    }
    if (!is_set_of_scalars) {
      for (const Value& item : gone)
        items.push_back(manifest::with_entry(key_alone(item, list), item_directive, "delete"));
    } else if (!gone.empty()) {
      patch.map().set(concat(removal_directive, name), Value::of_list(std::move(gone)));
    }
    if (!items.empty()) patch.map().set(name, Value::of_list(std::move(items)));
  }

  bool sets_;
  std::optional<release::Cause>& fault_;
};

Value joined_halves(const Value& removals, const Value& settings, const Schema& schema);

// A setting joins the first item with its key, even if that one is a deletion.
Value joined_items(const Value& removals, const Value& settings, const Value& order, const Schema& list) {
  std::vector<Value> items(removals.items().begin(), removals.items().end());
  Positions positions(items, list);
  for (const Value& item : settings.items()) {
    const std::size_t at = positions.of(item);
    if (at == items.size()) {
      positions.add(item);
      items.push_back(item);
    } else {
      items[at] = joined_halves(items[at], item, list.item());
    }
  }
  const Positions in_order(order.items(), list);
  std::ranges::stable_sort(items, {},
                           [&](const Value& item) { return std::pair(is_deletion(item), in_order.of(item)); });
  return Value::of_list(std::move(items));
}

Value joined_halves(const Value& removals, const Value& settings, const Schema& schema) {
  if (!removals.is_map() || !settings.is_map()) return settings;
  const Nesting nesting;
  Value patch = editable(removals);
  for (const auto& [key, value] : settings.map()) {
    const std::string_view name = key.string();
    const Schema& field = schema.field(name);
    const bool has_items_in_both = is_patched_by_item(field) && value.is_list() && removals[name].is_list();
    patch.map().set(name, has_items_in_both
                              ? joined_items(removals[name], value, removals[concat(order_directive, name)], field)
                              : joined_halves(removals[name], value, field));
  }
  return patch;
}

}  // namespace

Patched make_strategic_patch(const Value& old, const Value& wanted, const Value& live) {
  if (!old.is_map() || !live.is_map()) return {derive_unknown("patch", std::array{old, wanted, live}), std::nullopt};
  const Schema& schema = manifest::schema_of(wanted);
  Patched made;
  const Value settings = HalfMaker(Half::settings, made.fault).diff_maps(live, Place(wanted), schema);
  const Value removals = HalfMaker(Half::removals, made.fault).diff_maps(old, Place(wanted), schema);
  made.value = joined_halves(removals, settings, schema);
  return made;
}

}  // namespace chartplan::outcome
