// Lines up two sequences, for diffs of lines and of list items.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace chartplan::manifest {

// An index on each side, or on one side only.
struct Pair {
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  std::size_t before = none;
  std::size_t after = none;

  bool is_match() const { return before != none && after != none; }
  bool operator==(const Pair&) const = default;
};

// Every element of both sides, in order. Equal ones are paired, and between two pairs the removed come before the
// added. It pairs as many as can be, unless that takes too long: then it pairs only the common start and end.
std::vector<Pair> align(std::span<const std::uint64_t> before, std::span<const std::uint64_t> after);

}  // namespace chartplan::manifest
