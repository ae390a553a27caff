// A hole can stand for a whole map, as it does when the chart writes a key only `if` the generated value is not empty.
// A landing then names the map. The field inside it is found by looking for the value, or for a probe in its place.
#pragma once

#include <vector>

#include "core/memory/fields.h"
#include "core/memory/landing.h"

namespace chartplan::memory {

bool names_a_collection(const Landing& landing, const Fields& fields);

// The fields inside the landing in which `drawn` is written. The landing itself if there is none.
std::vector<Landing> sharpen(const Landing& landing, const Value& drawn, const Fields& fields);
std::vector<Landing> sharpen(const std::vector<Landing>& landings, const Value& drawn, const Fields& fields);

}  // namespace chartplan::memory
