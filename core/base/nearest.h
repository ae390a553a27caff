// What a misspelt word may have been meant to be.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace chartplan {

// How many bytes must be added, removed, replaced or swapped with the next to make one of the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

// The first of the nearest, however far that is. One that holds the whole word comes before any other.
// Empty if there are no candidates.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace chartplan
