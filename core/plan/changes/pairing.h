// Decides which old object each new one is.
#pragma once

#include <vector>

#include "core/plan/objects.h"

namespace chartplan::plan {

struct Pair {
  const Object* before = nullptr;
  const Object* after = nullptr;
  bool is_guess = false;  // the new identity is not known yet, and the old object is the likeliest that it may be
};

// Each object is in one pair. The new ones come first, and both keep their order, which no secret decides.
std::vector<Pair> pair_objects(const std::vector<Object>& before, const std::vector<Object>& after);

}  // namespace chartplan::plan
