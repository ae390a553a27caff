// An object of a built-in kind as the API server holds it once it has read it: without nulls and the zeros that mean
// nothing, with quantities respelled, with defaults filled in, and with a Secret's `stringData` folded into `data`.
#pragma once

#include <cstdint>

#include "core/value/value.h"

namespace chartplan::outcome {

enum class Undeclared : std::uint8_t { dropped, kept };

// To do it twice changes nothing. A default that depends on a hole is a hole, or is left out.
Value with_defaults(const Value& object, Undeclared undeclared = Undeclared::dropped);

}  // namespace chartplan::outcome
