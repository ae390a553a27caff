// What C++20 lacks for vectors.
#pragma once

#include <iterator>
#include <utility>
#include <vector>

namespace chartplan {

// It makes room at most once, so thousands of items leave no outgrown copies behind.
template <typename Item>
void move_to_end(std::vector<Item>& all, std::vector<Item> more) {
  if (all.capacity() == 0) {
    all = std::move(more);
  } else {
    all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
  }
}

}  // namespace chartplan
