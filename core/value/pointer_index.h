// Things by the JSON Pointer of the field that each is about.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chartplan {

template <typename Item>
class PointerIndex {
 public:
  void add(const std::string& pointer, Item item) { items_.emplace(pointer + '/', std::move(item)); }

  // Whether `passes` holds for any that is about this field, one inside it or one around it.
  template <typename Test>
  bool any_overlapping(const std::string& pointer, const Test& passes) const {
    const std::string field = pointer + '/';
    for (std::size_t end = field.find('/'); end < pointer.size(); end = field.find('/', end + 1)) {
      const auto [first, last] = items_.equal_range(std::string_view(field).substr(0, end + 1));
      if (std::any_of(first, last, [&](const auto& around) { return passes(around.second); })) return true;
    }
    for (auto at = items_.lower_bound(field); at != items_.end() && at->first.starts_with(field); ++at) {
      if (passes(at->second)) return true;
    }
    return false;
  }

  bool any_overlapping(const std::string& pointer) const {
    return any_overlapping(pointer, [](const Item& /*item*/) { return true; });
  }

  std::vector<Item> overlapping(const std::string& pointer) const {
    std::vector<Item> found;
    any_overlapping(pointer, [&](const Item& item) {
      found.push_back(item);
      return false;
    });
    return found;
  }

 private:
  std::multimap<std::string, Item, std::less<>> items_;  // each pointer with a slash at its end
};

}  // namespace chartplan
