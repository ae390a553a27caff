// What the functions that draw can have given, for values that are found in a release and were not seen being drawn.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::functions {

// A certificate is for the names in the arguments, is signed by the authority in them, and goes with its key. A hash is
// of the password in them. The arguments are plain, and `drawn` is a string, or a map with `Cert` and `Key`. In either,
// an empty string stands for a part that was not found, and passes.
bool could_have_drawn(std::string_view function, std::span<const Value> arguments, const Value& drawn);

// In seconds since 1970. Unset if it is no certificate in PEM.
std::optional<std::int64_t> expiry_of(std::string_view certificate);

}  // namespace chartplan::functions
