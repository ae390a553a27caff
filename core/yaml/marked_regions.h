// Finds, by indentation alone, the part of a YAML text that a hole of several lines can change.
#pragma once

#include "core/value/text.h"

namespace chartplan::yaml {

// Replaces the value that encloses each such hole by a single gap, which a token can stand in for: a mask if the value
// has one, or else a hole. If a hole reaches the top level, that gap is the whole result.
// The gaps that `is_structure` picks are taken to be structure too, though they add no line.
Text collapse_regions(Text text, bool (*is_structure)(const Text&, const Text::Gap&) = nullptr);

}  // namespace chartplan::yaml
