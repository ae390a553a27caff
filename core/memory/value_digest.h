// A digest of a value's real content. It may give a weak secret away, so it belongs in memory and never in a plan.
#pragma once

#include <string>

#include "core/base/digest.h"
#include "core/value/value.h"

namespace chartplan::memory {

// Integers and floats differ, as they do to a template. Marks do not count, and there must be no hole.
void add_to_digest(const Value& value, Sha256& digest);

}  // namespace chartplan::memory
