// Finds any number of strings in a text, in one pass over it.
#pragma once

#include <bitset>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace chartplan {

class StringFinder {
 public:
  explicit StringFinder(const std::set<std::string>& strings);  // none may be empty

  struct Match {
    std::size_t number;  // of the string
    std::size_t at;
    std::size_t size;
  };

  // In the order of the text. Two matches overlap only if they are of different strings.
  std::vector<Match> find_in(std::string_view text) const;

 private:
  std::vector<std::string> strings_;  // in order
  std::bitset<1U << 16U> openings_;   // each pair of bytes with which a match can start
};

}  // namespace chartplan
