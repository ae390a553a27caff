// What a plan takes for granted about its unknowns. Whatever it shows as known holds if all of these do.
#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/value/marks.h"

namespace chartplan {

struct Assumption {
  std::string text;  // a sentence that is safe to print
  std::vector<Source> sources;

  auto operator<=>(const Assumption&) const = default;
};

// That `sources` will not lead to the error, as they would down one side of a branch.
Assumption assumption_against(const Error& error, std::vector<Source> sources);

}  // namespace chartplan
