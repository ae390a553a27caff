// Reading text from its front. Each function removes what it takes from the view, and leaves it alone otherwise.
#pragma once

#include <cstddef>
#include <string_view>

namespace chartplan {

constexpr bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Takes less if there is less.
constexpr std::string_view take_bytes(std::string_view& text, std::size_t count) {
  const std::string_view taken = text.substr(0, count);
  text.remove_prefix(taken.size());
  return taken;
}

template <typename Predicate>
constexpr std::string_view take_while(std::string_view& text, Predicate accepts,
                                      std::size_t at_most = std::string_view::npos) {
  std::size_t count = 0;
  while (count < text.size() && count < at_most && accepts(text[count])) ++count;
  return take_bytes(text, count);
}

}  // namespace chartplan
