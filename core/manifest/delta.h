// A text that is kept as the ranges that it shares with another, its base, and the bytes between those. By this a
// release's memory refers to the manifests beside it, and does not repeat them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::manifest {

// As plain data: `parts`, each a string or the [start, size] of a range of the base, and a short `digest` of the text.
// It takes linear time. A shared run of under 32 bytes may be written out.
Value make_delta(std::string_view text, std::string_view base);

// Unset if the delta is damaged, or was made for a base that gave another text.
std::optional<std::string> apply_delta(const Value& delta, std::string_view base);

}  // namespace chartplan::manifest
