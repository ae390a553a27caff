// What a misspelt flag, command or choice was meant to be. The library's own account of that is not in its interface.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace chartplan::cli {

// The one that the fewest edits make of the word, preferring one that holds it. `names` must not be empty.
const std::string& nearest_name(std::string_view word, std::span<const std::string> names);

// Whether the word is a part of the name, or a slip for it.
bool is_near(std::string_view word, std::string_view name);

// "; did you mean NAME?", or "; " and `otherwise` if no name is near.
std::string suggestion_for(std::string_view word, std::span<const std::string> names, const std::string& otherwise);

}  // namespace chartplan::cli
