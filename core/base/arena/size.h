// Blocks come in sizes that are 16 bytes apart, and from 256 on an eighth apart.
#pragma once

#include <bit>
#include <cstddef>

namespace chartplan::arena {

struct Size {
  // The least that holds `wanted`.
  constexpr explicit Size(std::size_t wanted) {
    const std::size_t last = wanted == 0 ? 0 : wanted - 1;
    if (last < 256) [[likely]] {
      bytes = (last | 15U) + 1;
      rank = last / 16;
      return;
    }
    const std::size_t shift = std::bit_width(last) - 4;
    bytes = ((last >> shift) + 1) << shift;
    rank = (last >> shift) + ((shift - 4) * 8);
  }

  std::size_t bytes = 0;
  std::size_t rank = 0;
};

}  // namespace chartplan::arena
