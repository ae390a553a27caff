#include "core/manifest/glob.h"

#include <optional>
#include <utility>

namespace chartplan::manifest {

bool matches_glob(std::string_view pattern, std::string_view text) {
  std::size_t in_pattern = 0;
  std::size_t in_text = 0;
  std::optional<std::pair<std::size_t, std::size_t>> retry;  // after the last star
  while (in_text < text.size()) {
    const bool has_more = in_pattern < pattern.size();
    if (has_more && pattern[in_pattern] == '*') {
      retry = {++in_pattern, in_text};
    } else if (has_more && (pattern[in_pattern] == '?' || pattern[in_pattern] == text[in_text])) {
      ++in_pattern;
      ++in_text;
    } else if (retry) {
      in_pattern = retry->first;
      in_text = ++retry->second;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == std::string_view::npos;
}

}  // namespace chartplan::manifest
