#include "core/base/arena/extents.h"

#include <algorithm>
#include <cstring>
#include <span>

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

std::byte* Extents::cut(Size size) { return cut(size, grain_bytes); }
std::byte* Extents::cut_slab() { return cut(Size(slab_bytes), slab_bytes); }

std::byte* Extents::cut(Size size, std::size_t aligned_to) {
  for (Extent* const extent : std::span(by_rank_).subspan(size.rank)) {
    if (extent == nullptr) continue;
    std::byte* const start = extent->start();
    const std::size_t bytes = withdraw(*extent);
    const std::size_t before = bytes_to_align(start, aligned_to);
    file(start, before);
    file(start + before + size.bytes, bytes - before - size.bytes);
    return start + before;
  }
  return nullptr;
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
  // So any extent that is filed under a slab's size, or above, has room to align one.
  const bool holds_slab = bytes_to_align(start, slab_bytes) + slab_bytes <= bytes;
  extent->join(by_rank_[rank_within(holds_slab ? bytes : std::min(bytes, slab_bytes - 1))]);
}

std::size_t Extents::withdraw(Extent& extent) noexcept {
  is_edge(extent.start()) = is_edge(extent.start() + extent.bytes - grain_bytes) = false;
  extent.leave_list();
  return extent.bytes;
}

void Extents::unmap_idle_segments() noexcept {
  Extent* const& largest = by_rank_[rank_within(whole_extent_bytes)];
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
