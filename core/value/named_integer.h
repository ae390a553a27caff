// Durations, months and weekdays are Objects, for their methods. Underneath, Go still treats them as integers.
#pragma once

#include "core/value/go_type.h"

namespace chartplan {

// The integer underneath such a GoObject, and any other value as it is.
inline Value underlying(const Value& value) {
  if (!value.is_object() || !value.object().fields().empty()) return value;
  Value number = value.object().to_json();
  return number.is_int() ? number : value;
}

}  // namespace chartplan
