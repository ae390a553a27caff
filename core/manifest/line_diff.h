// A diff of two texts by line, in bounded time. Give it display() texts, so that it never sees a secret.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace chartplan::manifest {

struct DiffLine {
  enum class Kind : std::uint8_t { same, removed, added, skipped };

  Kind kind;
  std::string_view text;    // a view of the input, with no line break
  std::size_t skipped = 0;  // how many unchanged lines this one stands for
};

// The last line is the same with a line break after it and without.
std::vector<std::string_view> lines_of(std::string_view text);

// Keeps `context` unchanged lines on each side of a change.
std::vector<DiffLine> diff_lines(std::string_view before, std::string_view after, std::size_t context = 3);

}  // namespace chartplan::manifest
