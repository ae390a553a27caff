#include <algorithm>
#include <array>
#include <vector>

#include "core/base/strings.h"
#include "core/manifest/kinds.h"
#include "core/outcome/objects.h"
#include "core/outcome/patch/directives.h"
#include "core/outcome/patch/strategic_patch.h"
#include "core/value/marks.h"
#include "core/value/rewrite.h"

namespace chartplan::outcome {
namespace {

using manifest::Schema;

// For a part of the patch that has nothing to be merged into.
Value without_instructions(const Value& patch) {
  if (patch.is_list()) {
    return rewrite_items(patch, [](std::size_t, const Value& item) {
      return is_deletion(item) ? std::nullopt : std::optional(without_instructions(item));
    });
  }
  if (!patch.is_map()) return patch;
  return rewrite_entries(patch, [](std::string_view key, const Value& child) {
    return child.is_nil() || key.starts_with('$') ? std::nullopt : std::optional(without_instructions(child));
  });
}

bool follows_order(std::span<const Value> items, std::span<const Value> order, const Schema& list) {
  const Positions in_order(order, list);
  std::size_t start = 0;
  for (const Value& item : items) {
    if (is_deletion(item)) continue;
    const std::size_t at = in_order.of(item, start);
    if (at == order.size()) return false;
    start = at + 1;
  }
  return true;
}

// The items that `order` names come in that order. Each of the others goes before the first that it was before.
std::vector<Value> arranged(std::span<const Value> items, std::span<const Value> order, std::span<const Value> before,
                            const Schema& list) {
  const Positions in_order(order, list);
  const Positions earlier(before, list);
  std::vector<Value> named;
  std::vector<Value> others;
  for (const Value& item : items) (in_order.has(item) ? named : others).push_back(item);
  std::ranges::stable_sort(named, {}, [&](const Value& item) { return in_order.of(item); });
  std::ranges::stable_sort(others, {}, [&](const Value& item) { return earlier.of(item); });
  std::vector<Value> all;
  auto other = others.begin();
  for (const Value& item : named) {
    const std::size_t was_at = earlier.of(item);
    while (other != others.end() && was_at < before.size() && earlier.of(*other) < was_at) all.push_back(*other++);
    all.push_back(item);
  }
  all.insert(all.end(), other, others.end());
  return all;
}

class Patcher {
 public:
  Patched run(const Value& live, const Value& patch) && {
    Value patched = merge(live, Place(patch), manifest::schema_of(live));
    return {std::move(patched), std::move(fault_)};
  }

 private:
  Value merge(const Value& live, const Place& patch, const Schema& schema) {
    if (live.is_unknown() || (patch.value.is_unknown() && manifest::is_collection(live))) {
      return patch.value.is_nil() ? Value() : derive_unknown("patched", std::array{live, patch.value});
    }
    if (!live.is_map() || !patch.value.is_map() || schema.patch == Schema::Patch::replace) {
      return without_instructions(patch.value);
    }
    const Nesting nesting;
    Value merged = editable(retained(live, patch.value[retain_directive]));
    for (const auto& [key, value] : patch.value.map()) {
      const std::string_view name = key.string();
      const bool is_list_in_both = is_patched_by_item(schema.field(name)) && value.is_list() && merged[name].is_list();
      if (!name.starts_with('$') && !is_list_in_both)
        put(merged, name, merge(merged[name], patch[name], schema.field(name)));
    }
    for (const Schema::Field& field : schema.fields) {
      if (is_patched_by_item(*field.schema) && live[field.name].is_list() && merged[field.name].is_list()) {
        put(merged, field.name, merge_items(live[field.name], patch, field.name, *field.schema));
      }
    }
    return merged;
  }

  static Value retained(const Value& live, const Value& names) {
    if (names.is_nil()) return live;
    return rewrite_entries(live, [&](std::string_view key, const Value& child) {
      const bool stays = std::ranges::any_of(names.items(), [&](const Value& name) { return name.string() == key; });
      return stays ? std::optional(child) : std::nullopt;
    });
  }

  Value merge_items(const Value& live, const Place& parent, std::string_view name, const Schema& list) {
    const Place patch = parent[name];
    const Value& order = parent.value[concat(order_directive, name)];
    const Value& removed = parent.value[concat(removal_directive, name)];
    if (patch.value.is_nil() && order.is_nil() && removed.is_nil()) return live;
    if (!order.is_nil() && !follows_order(patch.value.items(), order.items(), list)) {
      fault_ = patch.cause(concat("a patch cannot order it, since two items have one `", list.keys[0], '`'));
    }

    std::vector<Value> gone(removed.items().begin(), removed.items().end());
    std::ranges::copy_if(patch.value.items(), std::back_inserter(gone), is_deletion);
    std::vector<Value> items(live.items().begin(), live.items().end());
    const Positions deletions(gone, list);
    std::erase_if(items, [&](const Value& item) { return deletions.has(item); });
    Positions positions(items, list);
    for (const Place& item : patch.items()) {
      if (is_deletion(item.value)) continue;
      const std::size_t at = positions.of(item.value);
      if (at == items.size()) {
        positions.add(item.value);
        items.push_back(item.value);
      } else {
        items[at] = merge(items[at], item, list.item());
      }
    }
    // The server works in place, so a new item that fills the room of a deleted one counts as having been there.
    const std::span<const Value> before = std::span(items).first(std::min(items.size(), live.items().size()));
    return Value::of_list(arranged(items, (order.is_nil() ? patch.value : order).items(), before, list));
  }

  std::optional<release::Cause> fault_;
};

}  // namespace

Patched apply_strategic_patch(const Value& live, const Value& patch) { return Patcher().run(live, patch); }

}  // namespace chartplan::outcome
