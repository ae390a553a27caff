// A string of up to 14 bytes, as the two words of the Value that holds it. Most keys are that short, and words are
// built and compared without a call. Only core/value includes this.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/value/value.h"

namespace chartplan {

static_assert(std::endian::native == std::endian::little);

struct ShortString {
  static constexpr std::size_t most_bytes = Value::longest_inner_string;
  static constexpr std::uint64_t without_tag = ~std::uint64_t{0} >> 8U;

  std::uint64_t head = 0;
  std::uint64_t tail = 0;  // six more bytes, the size, and the Value's tag

  ShortString() = default;

  // Two loads that overlap take any size, and read nothing beyond it.
  explicit ShortString(std::string_view bytes) {
    const std::size_t size = bytes.size();
    if (size >= 8) {
      head = load<std::uint64_t>(bytes, 0);
      tail = load<std::uint64_t>(bytes, size - 8) >> (8 * (15 - size)) >> 8U;
    } else if (size >= 4) {
      head = load<std::uint32_t>(bytes, 0) | load<std::uint32_t>(bytes, size - 4) << (8 * (size - 4));
    } else {
      for (std::size_t at = 0; at < size; ++at) head |= load<std::uint8_t>(bytes, at) << (8 * at);
    }
    tail |= std::uint64_t{size} << 48U;
  }

  ShortString with_tag(std::uint8_t tag) const {
    ShortString tagged = *this;
    tagged.tail = (tail & without_tag) | std::uint64_t{tag} << 56U;
    return tagged;
  }

  // The first eight bytes, as a number that sorts as they do.
  std::uint64_t opening() const { return __builtin_bswap64(head); }

  bool operator==(const ShortString&) const = default;

  // Bytes after the end are zero, and the size breaks a tie, so this is the order of the strings.
  std::strong_ordering operator<=>(const ShortString& other) const {
    return head != other.head ? opening() <=> other.opening()
                              : __builtin_bswap64(tail) <=> __builtin_bswap64(other.tail);
  }

 private:
  template <typename Word>
  static std::uint64_t load(std::string_view bytes, std::size_t at) {
    Word word = 0;
    std::memcpy(&word, bytes.data() + at, sizeof word);
    return word;
  }
};

}  // namespace chartplan
