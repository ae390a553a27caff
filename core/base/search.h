// Searching where input chooses both strings. std::string_view::find can take the product of their lengths.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace chartplan {

// As text.find(part), in linear time.
inline std::size_t find_part(std::string_view text, std::string_view part) {
  if (part.size() <= 4 || part.size() > text.size()) return text.find(part);
  const auto* found = static_cast<const char*>(memmem(text.data(), text.size(), part.data(), part.size()));
  return found != nullptr ? static_cast<std::size_t>(found - text.data()) : std::string_view::npos;
}

// As text.find(part), for a short part of ours that is rare although its first byte is not, such as "\n---".
inline std::size_t find_rare(std::string_view text, std::string_view part, std::size_t at = 0) {
  using Bytes [[gnu::vector_size(16)]] = char;
  const auto bytes_at = [&](std::size_t place) {
    Bytes bytes;
    std::memcpy(&bytes, text.data() + place, sizeof bytes);
    return bytes;
  };
  for (; at + sizeof(Bytes) + part.size() <= text.size(); at += sizeof(Bytes)) {
    const auto starts = (bytes_at(at) == part[0]) & (bytes_at(at + 1) == part[1]);
    const auto [first, second] = std::bit_cast<std::array<std::uint64_t, 2>>(starts);
    if ((first | second) == 0) continue;
    const std::size_t found = text.substr(at, sizeof(Bytes) + part.size() - 1).find(part);
    if (found != std::string_view::npos) return at + found;
  }
  return text.find(part, at);
}

}  // namespace chartplan
