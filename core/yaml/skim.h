// Reading a manifest of which only the head is wanted. The rest is checked, and not built.
#pragma once

#include <string_view>

#include "core/value/value.h"

namespace chartplan::yaml {

// It refuses what read_manifest() does, and gives the same down to the annotations. Anything deeper may be nil.
Value skim_manifest(std::string_view text);

}  // namespace chartplan::yaml
