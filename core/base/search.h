// Searching where input chooses both strings. std::string_view::find can take the product of their lengths.
#pragma once

#include <cstring>
#include <string_view>

namespace chartplan {

// As text.find(part), in linear time.
inline std::size_t find_part(std::string_view text, std::string_view part) {
  if (part.size() <= 4 || part.size() > text.size()) return text.find(part);
  const auto* found = static_cast<const char*>(memmem(text.data(), text.size(), part.data(), part.size()));
  return found != nullptr ? static_cast<std::size_t>(found - text.data()) : std::string_view::npos;
}

}  // namespace chartplan
