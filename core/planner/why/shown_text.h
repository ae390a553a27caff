// Whether a text that the plan shows has another in it. That counts only as a whole word, so that `1` is not found in
// every version.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace chartplan::planner {

bool shows(std::string_view shown, std::string_view text);

// For one that may be asked about thousands of texts.
class ShownText {
 public:
  explicit ShownText(std::string shown) : shown_(std::move(shown)) {}
  ShownText(const ShownText&) = delete;
  ShownText& operator=(const ShownText&) = delete;

  bool shows(std::string_view text);

 private:
  std::string shown_;
  std::size_t searches_ = 0;
  std::unordered_map<std::string_view, std::vector<std::size_t>> words_;  // with where each starts
};

}  // namespace chartplan::planner
