// Finds, among many paths, those that overlap another, without a look at the rest.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <span>
#include <string_view>
#include <vector>

#include "core/manifest/path.h"

namespace chartplan::manifest {

class PathIndex {
 public:
  void add(std::span<const Step> path, std::size_t number);

  // Whether `is_sought` holds for the number of any path that overlaps() this one. They are tried in no order.
  bool any_overlapping(std::span<const Step> path, const std::function<bool(std::size_t)>& is_sought) const;

 private:
  using Branches = std::map<Step, std::unique_ptr<PathIndex>>;

  std::vector<std::size_t> numbers_;  // of the paths that end here
  Branches branches_;
  std::multimap<std::size_t, const Branches::value_type*> by_index_;  // those that lead to list items
  std::multimap<std::string_view, const Branches::value_type*> by_label_;
};

// The same for things that have a `path`, or a `field` that has one. They must stay where they are.
template <typename Item>
class ByPath {
 public:
  explicit ByPath(std::span<Item> items) : items_(items) {}

  template <std::predicate<Item&> Test>
  bool any_overlapping(const Path& path, const Test& passes) const {
    constexpr std::size_t most_searched_in_turn = 32;
    if (items_.size() <= most_searched_in_turn)
      return std::ranges::any_of(items_, [&](Item& item) { return overlaps(path_of(item), path) && passes(item); });
    return index().any_overlapping(path, [&](std::size_t number) { return passes(items_[number]); });
  }

  bool any_overlapping(const Path& path) const {
    return any_overlapping(path, [](const Item& /*item*/) { return true; });
  }

  // In their order.
  std::vector<Item*> overlapping(const Path& path) const {
    std::vector<Item*> found;
    any_overlapping(path, [&](Item& item) {
      found.push_back(&item);
      return false;
    });
    std::ranges::sort(found);
    return found;
  }

 private:
  static const Path& path_of(const Item& item) {
    if constexpr (requires { item.path; }) {
      return item.path;
    } else {
      return item.field.path;
    }
  }

  const PathIndex& index() const {
    if (index_ == nullptr) {
      index_ = std::make_unique<PathIndex>();
      for (std::size_t number = 0; number < items_.size(); ++number) index_->add(path_of(items_[number]), number);
    }
    return *index_;
  }

  std::span<Item> items_;
  mutable std::unique_ptr<PathIndex> index_;
};

template <std::ranges::contiguous_range Items>
ByPath(Items&) -> ByPath<std::remove_reference_t<std::ranges::range_reference_t<Items>>>;

}  // namespace chartplan::manifest
