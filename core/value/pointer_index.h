// Things by the JSON Pointer of the field that each is about.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace chartplan {

template <typename Item>
class PointerIndex {
 public:
  void add(const std::string& pointer, Item item) { items_.emplace(pointer + '/', std::move(item)); }

  // Calls visit(item) for each that is about this field, one inside it or one around it.
  template <typename Visit>
  void for_each_overlapping(const std::string& pointer, const Visit& visit) const {
    const std::string field = pointer + '/';
    for (std::size_t end = field.find('/'); end < pointer.size(); end = field.find('/', end + 1)) {
      const auto [first, last] = items_.equal_range(std::string_view(field).substr(0, end + 1));
      std::for_each(first, last, [&](const auto& around) { visit(around.second); });
    }
    for (auto at = items_.lower_bound(field); at != items_.end() && at->first.starts_with(field); ++at)
      visit(at->second);
  }

 private:
  std::multimap<std::string, Item, std::less<>> items_;  // each pointer with a slash at its end
};

}  // namespace chartplan
