// What making and applying a strategic merge patch have in common. Only the sources of this folder include this file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

#include "core/manifest/content.h"
#include "core/manifest/schema.h"
#include "core/value/value.h"

namespace chartplan::outcome {

constexpr std::string_view item_directive = "$patch";
constexpr std::string_view retain_directive = "$retainKeys";
// These two are followed by the name of a list.
constexpr std::string_view order_directive = "$setElementOrder/";
constexpr std::string_view removal_directive = "$deleteFromPrimitiveList/";

inline bool is_patched_by_item(const manifest::Schema& list) {
  return list.is_merged() && list.patch != manifest::Schema::Patch::replace;
}

inline bool is_deletion(const Value& item) { return !item[item_directive].is_nil(); }

inline const Value& patch_key_of(const Value& item, const manifest::Schema& list) {
  return list.key_names().empty() ? item : item[list.keys[0]];
}

// Of the first item with the same key, or the size if there is none.
inline std::size_t position_in(std::span<const Value> items, const Value& item, const manifest::Schema& list) {
  const auto found = std::ranges::find_if(items, [&](const Value& other) {
    return manifest::same_content(patch_key_of(other, list), patch_key_of(item, list));
  });
  return static_cast<std::size_t>(found - items.begin());
}

inline bool is_among(std::span<const Value> items, const Value& item, const manifest::Schema& list) {
  return position_in(items, item, list) < items.size();
}

}  // namespace chartplan::outcome
