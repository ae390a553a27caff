#include "cli/flags/spelling.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace chartplan::cli {
namespace {

// To swap two neighbours is one edit.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& least = edits[i][j];
      least = std::max(i, j);
      if (i == 0 || j == 0) continue;
      least =
          std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        least = std::min(least, edits[i - 2][j - 2] + 1);
    }
  }
  return edits.back().back();
}

std::string_view without_dashes(std::string_view name) {
  return name.substr(std::min(name.find_first_not_of('-'), name.size()));
}

bool is_part_of(std::string_view name, std::string_view word) {
  return word.size() > 2 && name.find(word) != std::string_view::npos;
}

bool is_slip_for(std::string_view name, std::string_view word) {
  return word.size() > 1 && edits_between(word, name) <= std::max<std::size_t>(word.size() / 3, 1);
}

}  // namespace

const std::string& nearest_name(std::string_view word, std::span<const std::string> names) {
  constexpr std::size_t longest_name = 64;
  word = without_dashes(word).substr(0, longest_name);
  return *std::ranges::min_element(names, {}, [&](const std::string& spelled) {
    const std::string_view name = without_dashes(spelled);
    return std::pair(!is_part_of(name, word) && !is_slip_for(name, word), edits_between(word, name));
  });
}

bool is_near(std::string_view word, std::string_view name) {
  name = without_dashes(name);
  word = without_dashes(word);
  return is_part_of(name, word) || is_slip_for(name, word);
}

std::string suggestion_for(std::string_view word, std::span<const std::string> names, const std::string& otherwise) {
  const std::string& nearest = nearest_name(word, names);
  return is_near(word, nearest) ? "; did you mean " + nearest + "?" : "; " + otherwise;
}

}  // namespace chartplan::cli
