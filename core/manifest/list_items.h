// Which item of one list stands for which item of another.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/flat_map.h"
#include "core/manifest/alignment.h"
#include "core/manifest/path.h"
#include "core/manifest/schema.h"
#include "core/value/value.h"

namespace chartplan::manifest {

using KeyNames = std::span<const std::string_view>;

// The values of an item's merge keys, as one string. Unset if one is missing or unknown.
std::optional<std::string> reveal_key(const Value& item, KeyNames names);
// Also unset if one is sensitive.
std::optional<std::string> public_key(const Value& item, KeyNames names);

// Finds the items of a merged list, which must outlive it, by the real content of their keys.
class KeyedItems {
 public:
  KeyedItems(std::span<const Value> items, KeyNames names);

  // The last item with the same key, which is the one that takes effect, or nil.
  const Value& like(const Value& item) const;
  // Of an item of this very list: whether a later one has its key.
  bool is_overridden(const Value& item) const;

 private:
  KeyNames names_;
  FlatMap<std::string, const Value*> items_;
};

// Names the item by its first key, if that is public.
Step step_to_item(std::size_t index, const Value& item, KeyNames names);

// Whether Kubernetes would act differently on these items in another order.
bool order_counts(std::span<const Value> items, const Schema& schema);

// Every item of both lists, in the order of `after`. It goes by what is shown alone, never by the content of a secret:
// by public merge keys, then by equal content, then by position.
std::vector<Pair> match_items(std::span<const Value> before, std::span<const Value> after, const Schema& schema);

}  // namespace chartplan::manifest
