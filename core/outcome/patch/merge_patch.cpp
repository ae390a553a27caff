#include "core/outcome/patch/merge_patch.h"

#include <array>

#include "core/manifest/content.h"
#include "core/outcome/objects.h"
#include "core/value/marks.h"
#include "core/value/rewrite.h"

namespace chartplan::outcome {
namespace {

// A map that is empty to begin with sets a field. One that is only left empty here says nothing.
Value part_of_patch(const Value& patch, bool wants_removals) {
  return rewrite_entries(patch, [&](std::string_view, const Value& child) -> std::optional<Value> {
    if (!child.is_map() || child.map().empty())
      return child.is_nil() == wants_removals ? std::optional(child) : std::nullopt;
    Value part = part_of_patch(child, wants_removals);
    return is_empty_map(part) ? std::nullopt : std::optional(std::move(part));
  });
}

Value joined_patches(const Value& first, const Value& second) {
  if (!first.is_map() || !second.is_map()) return second;
  const Nesting nesting;
  Value both = editable(first);
  for (const auto& [key, child] : second.map())
    both.map().set(key.string(), joined_patches(first[key.string()], child));
  return both;
}

}  // namespace

Value make_merge_patch(const Value& before, const Value& after) {
  if (!before.is_map() || !after.is_map()) return after;
  const Nesting nesting;
  Value patch = Value::of_map();
  for (const auto& [key, value] : after.map()) {
    const Value* earlier = before.map().find(key.string());
    if (earlier != nullptr && manifest::same_content(*earlier, value)) continue;
    patch.map().set(key.string(), earlier != nullptr ? make_merge_patch(*earlier, value) : value);
  }
  for (const auto& entry : before.map()) {
    if (!after.map().contains(entry.key.string())) patch.map().set(entry.key.string(), {});
  }
  return patch;
}

Value make_three_way_merge_patch(const Value& old, const Value& wanted, const Value& live) {
  if (!wanted.is_map()) return wanted;
  return joined_patches(part_of_patch(make_merge_patch(old, wanted), /*wants_removals=*/true),
                        part_of_patch(make_merge_patch(live, wanted), /*wants_removals=*/false));
}

Value apply_merge_patch(const Value& value, const Value& patch) {
  if (patch.is_unknown() && value.is_map()) return derive_unknown("merge patch", std::array{value, patch});
  if (!patch.is_map()) return patch;
  const Nesting nesting;
  Value patched = editable(value);
  for (const auto& [key, child] : patch.map())
    put(patched, key.string(), apply_merge_patch(value[key.string()], child));
  return patched;
}

}  // namespace chartplan::outcome
