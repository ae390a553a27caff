// Compiles regular expressions within the limits. RE2 is another library, so inside a host nothing counts its memory.
// What it will take is therefore estimated, and refused beforehand.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

namespace re2 {
class RE2;
}

namespace chartplan {

// From Go's syntax. The result may hold RE2's complaint instead of a program. Each thread keeps what it compiled last,
// in at most an eighth of `memory_bytes`.
std::shared_ptr<const re2::RE2> compiled_pattern(std::string_view expression);

// In instructions, or 0 if it has no program.
std::size_t program_size(const re2::RE2& compiled);

}  // namespace chartplan
