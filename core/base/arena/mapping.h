// Memory of the system's, in huge pages where it has them. A mapping counts against the limit `memory_bytes`.
#pragma once

#include <array>
#include <cstddef>

namespace chartplan::arena {

constexpr std::size_t huge_page_bytes = 2U << 20U;

constexpr std::size_t rounded_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) & ~(unit - 1); }

struct Mapping {
  std::byte* start = nullptr;
  std::size_t bytes = 0;

  static Mapping make(std::size_t bytes, std::size_t aligned_to);
  void undo() const noexcept;
};

// A few large mappings that were freed. To use their pages again is quicker than to have the system clear new ones.
class SpareMappings {
 public:
  // A spare of that size, as a loop over a large string finds, or else a new mapping that takes over their pages.
  Mapping make(std::size_t bytes, std::size_t aligned_to);

  void keep(Mapping mapping) noexcept;
  void undo_all() noexcept;

 private:
  std::array<Mapping, 2> spares_{};
};

}  // namespace chartplan::arena
