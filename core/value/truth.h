// Whether a template finds a value true. A secret is tested by its real content.
#pragma once

#include <optional>

#include "core/value/hole.h"

namespace chartplan {

// Gives nothing if that depends on a hole.
std::optional<bool> known_truth(const Value& value);

// For a value of no known truth: a hole that is true exactly when the value is.
Ref<const Hole> truth_hole(const Value& value);

// The value, given that it is true or given that it is false.
Value given_truth(const Value& value, bool truth);

// Whether it is open which keys the map has.
bool has_unknown_keys(const Map& map);

}  // namespace chartplan
