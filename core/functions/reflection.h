// Go's reflect.DeepEqual, by which `has`, `uniq` and `without` compare too.
#pragma once

#include "core/value/value.h"

namespace chartplan::functions {

// Types count: 1, int64 1 and 1.0 all differ, and so do a []string and a list of the same strings.
bool deep_equal(const Value& a, const Value& b);

}  // namespace chartplan::functions
