// What making and applying a strategic merge patch have in common. Only the sources of this folder include this file.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/flat_map.h"
#include "core/manifest/content.h"
#include "core/manifest/schema.h"
#include "core/outcome/objects.h"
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

// Where a list has each key.
class Positions {
 public:
  Positions(std::span<const Value> items, const manifest::Schema& list) : list_(list) {
    for (const Value& item : items) add(item);
  }

  void add(const Value& item) {
    by_text_[text_of_key(item)].push_back(keys_.size());
    keys_.push_back(patch_key_of(item, list_));
  }

  // Of the first item from `start` on with the same key, or the size if there is none.
  std::size_t of(const Value& item, std::size_t start = 0) const {
    const auto* found = by_text_.find(text_of_key(item));
    if (found == nullptr) return keys_.size();
    for (const std::size_t at : *found) {
      if (at >= start && manifest::same_content(keys_[at], patch_key_of(item, list_))) return at;
    }
    return keys_.size();
  }

  bool has(const Value& item) const { return of(item) < keys_.size(); }

 private:
  std::string text_of_key(const Value& item) const { return text_of(patch_key_of(item, list_)).value_or(""); }

  const manifest::Schema& list_;
  std::vector<Value> keys_;
  FlatMap<std::string, std::vector<std::size_t>> by_text_;
};

}  // namespace chartplan::outcome
