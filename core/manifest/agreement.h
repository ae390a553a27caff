// Whether a value is one that a plan's picture of it allows.
#pragma once

#include <optional>
#include <string>

#include "core/value/value.h"

namespace chartplan::manifest {

// Safe to show.
struct Disagreement {
  std::string pointer;
  std::string planned;  // a short description, such as `"v1"`, `a list` or `nothing`
  std::string actual;
};

// `planned` comes from a Plan. `actual` has no holes, and is compared by its real content.
std::optional<Disagreement> find_disagreement(const Value& planned, const Value& actual);

}  // namespace chartplan::manifest
