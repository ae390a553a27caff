#include "core/base/arena/extents.h"

#include <bit>
#include <cstring>

namespace chartplan::arena {
namespace {

constexpr std::size_t idle_segments_kept = 4;
constexpr std::size_t whole_extent_bytes = segment_bytes - sizeof(Segment);

constexpr std::size_t rank_within(std::size_t bytes) { return Size(bytes + 1).rank - 1; }

std::size_t bytes_to_align(std::byte* start, std::size_t aligned_to) {
  return -Segment::offset_of(start) & (aligned_to - 1);
}

auto is_edge(std::byte* grain) { return Segment::of(grain).extent_edges[Segment::offset_of(grain) / grain_bytes]; }

bool ends_segment(std::byte* end) { return Segment::offset_of(end) == 0; }

}  // namespace

void Extents::ByRank::add(Extent& extent) noexcept {
  const std::size_t rank = rank_within(extent.bytes);
  extent.join(lists_[rank]);
  maybe_filled_[rank / 64] |= std::uint64_t{1} << (rank % 64);
}

Extents::Extent* Extents::ByRank::first_from(std::size_t rank) noexcept {
  for (; rank < ranks; ++rank) {
    const std::uint64_t ahead = maybe_filled_[rank / 64] >> (rank % 64);
    if (ahead == 0) {
      rank |= 63U;
      continue;
    }
    rank += static_cast<std::size_t>(std::countr_zero(ahead));
    if (lists_[rank] != nullptr) return lists_[rank];
    maybe_filled_[rank / 64] &= ~(std::uint64_t{1} << (rank % 64));
  }
  return nullptr;
}

std::byte* Extents::cut(Size size) {
  Extent* extent = without_slab_.first_from(size.rank);
  if (extent == nullptr) extent = with_slab_.first_from(size.rank);
  return extent != nullptr ? cut_from(*extent, size.bytes, grain_bytes) : nullptr;
}

std::byte* Extents::cut_slab() {
  Extent* const extent = with_slab_.first_from(Size(slab_bytes).rank);
  return extent != nullptr ? cut_from(*extent, slab_bytes, slab_bytes) : nullptr;
}

std::byte* Extents::cut_from(Extent& extent, std::size_t bytes, std::size_t aligned_to) {
  std::byte* const start = extent.start();
  const std::size_t whole = withdraw(extent);
  const std::size_t before = bytes_to_align(start, aligned_to);
  file(start, before);
  file(start + before + bytes, whole - before - bytes);
  return start + before;
}

void Extents::add(std::byte* start, std::size_t bytes) noexcept {
  std::byte* const end = start + bytes;
  if (!ends_segment(end) && is_edge(end)) bytes += withdraw(*reinterpret_cast<Extent*>(end));
  if (is_edge(start - grain_bytes)) {
    std::size_t before = 0;
    std::memcpy(&before, start - sizeof before, sizeof before);
    start -= before;
    bytes += withdraw(*reinterpret_cast<Extent*>(start));
  }
  file(start, bytes);
}

void Extents::add_whole(Segment& segment) noexcept {
  file(reinterpret_cast<std::byte*>(&segment + 1), whole_extent_bytes);
}

void Extents::file(std::byte* start, std::size_t bytes) noexcept {
  if (bytes == 0) return;
  std::byte* const end = start + bytes;
  is_edge(start) = is_edge(end - grain_bytes) = true;
  if (!ends_segment(end)) std::memcpy(end - sizeof bytes, &bytes, sizeof bytes);  // or it would touch a new page
  auto* const extent = new (start) Extent;
  extent->bytes = bytes;
  (bytes_to_align(start, slab_bytes) + slab_bytes <= bytes ? with_slab_ : without_slab_).add(*extent);
}

std::size_t Extents::withdraw(Extent& extent) noexcept {
  is_edge(extent.start()) = is_edge(extent.start() + extent.bytes - grain_bytes) = false;
  extent.leave_list();
  return extent.bytes;
}

void Extents::unmap_idle_segments() noexcept {
  Extent* const largest = with_slab_.first_from(rank_within(whole_extent_bytes));
  std::size_t idle = 0;
  for (Extent* extent = largest; extent != nullptr; extent = extent->next)
    idle += extent->bytes == whole_extent_bytes ? 1 : 0;
  if (idle <= idle_segments_kept) return;
  for (Extent* next = largest; next != nullptr;) {
    Extent& extent = *std::exchange(next, next->next);
    if (extent.bytes != whole_extent_bytes) continue;
    extent.leave_list();
    Mapping{reinterpret_cast<std::byte*>(&Segment::of(&extent)), segment_bytes}.undo();
  }
}

}  // namespace chartplan::arena
