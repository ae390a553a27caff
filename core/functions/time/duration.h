// Go's time.Duration as text: "1h30m", "-1.5s".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/functions/time/calendar.h"

namespace chartplan::functions {

// On failure, `problem` gets Go's wording.
std::optional<Duration> parse_duration(std::string_view text, std::string* problem = nullptr);
std::string format_duration(Duration duration);

// To the nearest multiple, halves away from zero. A unit that is not positive changes nothing.
Duration round_duration(Duration duration, Duration unit);

// The same, towards zero.
constexpr Duration truncate_duration(Duration duration, Duration unit) {
  return unit > 0 ? duration - duration % unit : duration;
}

// The whole units apart from the rest, as Go does it, so that the last digit is the same.
constexpr double in_units(Duration duration, Duration unit) {
  const Duration whole = duration / unit;
  return static_cast<double>(whole) + static_cast<double>(duration % unit) / static_cast<double>(unit);
}

constexpr std::uint64_t magnitude_of(Duration duration) {
  return duration < 0 ? 0 - static_cast<std::uint64_t>(duration) : static_cast<std::uint64_t>(duration);
}

}  // namespace chartplan::functions
