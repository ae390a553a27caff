// Patterns for names, in which `*` is any text and `?` any one byte. No other character is special.
#pragma once

#include <string_view>

namespace chartplan::manifest {

bool matches_glob(std::string_view pattern, std::string_view text);

}  // namespace chartplan::manifest
