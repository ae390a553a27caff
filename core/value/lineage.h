// A digest of how a value came to be. It may depend on secrets, so it is never shown and never orders anything.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/value/value.h"

namespace chartplan {

using Lineage = std::uint64_t;
Lineage lineage_of_text(std::string_view bytes, Lineage seed = 0);
Lineage lineage_of(const Value& value, Lineage seed = 0);

}  // namespace chartplan
