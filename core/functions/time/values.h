// time.Time and time.Duration as template values, with their methods.
#pragma once

#include <optional>

#include "core/functions/time/calendar.h"
#include "core/value/value.h"

namespace chartplan::functions {

Value make_time(Time time);
Value make_duration(Duration duration);

// Nothing if the value is of another type.
const Time* as_time(const Value& value);
std::optional<Duration> as_duration(const Value& value);

// Fails the template if the value is of another type.
const Time& require_time(const Value& value);

}  // namespace chartplan::functions
