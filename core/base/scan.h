// Reading text from its front. Each function removes what it takes from the view, and leaves it alone otherwise.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace chartplan {

constexpr bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Takes less if there is less.
constexpr std::string_view take_bytes(std::string_view& text, std::size_t count) {
  const std::string_view taken(text.data(), std::min(count, text.size()));
  text.remove_prefix(taken.size());
  return taken;
}

// The place of the first byte for which `test` holds, or the size. It tests sixteen at once, so `test` is given a
// vector of bytes as well as single ones: write it with comparisons and |.
template <typename Test>
std::size_t find_byte(std::string_view text, Test test) {
  using Bytes [[gnu::vector_size(16)]] = unsigned char;
  std::size_t at = 0;
  for (; at + sizeof(Bytes) <= text.size(); at += sizeof(Bytes)) {
    Bytes bytes;
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    const auto [first, second] = std::bit_cast<std::array<std::uint64_t, 2>>(test(bytes));
    if (first != 0) return at + static_cast<std::size_t>(std::countr_zero(first) / 8);
    if (second != 0) return at + static_cast<std::size_t>(8 + (std::countr_zero(second) / 8));
  }
  while (at < text.size() && !test(static_cast<unsigned char>(text[at]))) ++at;
  return at;
}

template <char... Sought>
std::size_t find_any(std::string_view text) {
  return find_byte(text, [](auto byte) { return ((byte == static_cast<unsigned char>(Sought)) | ...); });
}

template <typename Predicate>
constexpr std::string_view take_while(std::string_view& text, Predicate accepts,
                                      std::size_t at_most = std::string_view::npos) {
  std::size_t count = 0;
  while (count < text.size() && count < at_most && accepts(text[count])) ++count;
  return take_bytes(text, count);
}

}  // namespace chartplan
