// The free stretches of a heap's segments, from which it cuts slabs and medium blocks.
//
// Extents that touch become one, and a block is cut from about the smallest extent that holds it. So what a growing
// text or list leaves behind serves any size, and pages that nothing has touched are taken last.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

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

  // A list of extents for each rank: that of the largest size that they hold.
  class ByRank {
   public:
    void add(Extent& extent) noexcept;
    // The first of the lowest list from that rank on, or null.
    Extent* first_from(std::size_t rank) noexcept;

   private:
    static constexpr std::size_t ranks = Size(segment_bytes).rank;

    std::array<Extent*, ranks> lists_{};
    std::array<std::uint64_t, (ranks / 64) + 1> maybe_filled_{};  // a bit for each list, until it is found empty
  };

  std::byte* cut_from(Extent& extent, std::size_t bytes, std::size_t aligned_to);
  void file(std::byte* start, std::size_t bytes) noexcept;
  static std::size_t withdraw(Extent& extent) noexcept;

  // Whether it has room to align one.
  ByRank with_slab_;
  ByRank without_slab_;
};

}  // namespace chartplan::arena
