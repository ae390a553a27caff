// The free stretches of a heap's segments, from which it cuts slabs and medium blocks.
//
// Extents that touch become one, and a block is cut from about the smallest extent that holds it. So what a growing
// text or list leaves behind serves any size, and pages that nothing has touched are taken last.
#pragma once

#include <array>
#include <cstddef>

#include "core/base/arena/segment.h"
#include "core/base/arena/size.h"

namespace chartplan::arena {

class Extents {
 public:
  // Both give null if no extent is large enough.
  std::byte* cut(Size size);
  std::byte* cut_slab();

  void add(std::byte* start, std::size_t bytes) noexcept;
  void add_whole(Segment& segment) noexcept;

  // It keeps the segments that are one extent if they are few, so that the next call finds them warm.
  void unmap_idle_segments() noexcept;

 private:
  // It stands at the start of the extent, whose last bytes repeat `bytes` for the block after it.
  struct Extent : Listed<Extent> {
    std::size_t bytes;

    std::byte* start() { return reinterpret_cast<std::byte*>(this); }
  };

  std::byte* cut(Size size, std::size_t aligned_to);
  void file(std::byte* start, std::size_t bytes) noexcept;
  static std::size_t withdraw(Extent& extent) noexcept;

  std::array<Extent*, Size(segment_bytes).rank> by_rank_{};  // of the largest size that each holds
};

}  // namespace chartplan::arena
