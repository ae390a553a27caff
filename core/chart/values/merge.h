// The two ways in which Helm joins maps of values. Both write to the first map, and share parts of the second with it.
// Both are sound with holes: what comes out as known holds however they are filled.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::chart {

// A later values document: maps are merged, and anything else replaces what was there.
void override_values(Map& values, const Map& later);

// What a null does to the default under it.
enum class Nulls : std::uint8_t {
  remove,  // both go
  stay,    // the null stays, to remove a default in a later round
};

// Gives `values` what it lacks. Below a key for which `keeps_nulls` holds, nulls stay in any case.
void fill_values(Map& values, const Map& defaults, Nulls nulls,
                 const std::function<bool(std::string_view key)>& keeps_nulls = {});

// The same, where nothing is known about the defaults: every map in `values` may gain keys and lose its nulls.
void fill_from_unknown(Map& values, const Value& defaults);

}  // namespace chartplan::chart
