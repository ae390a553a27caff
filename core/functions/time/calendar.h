// Go's time.Time: a moment, read on the proleptic Gregorian calendar in some zone. Arithmetic wraps, as it does in Go.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace chartplan::functions {

constexpr std::int64_t seconds_per_day = 86'400;
constexpr std::int64_t days_per_era = 146'097;  // dates and weekdays repeat every 400 years

constexpr std::array<std::string_view, 12> month_names{"January",   "February", "March",    "April",
                                                       "May",       "June",     "July",     "August",
                                                       "September", "October",  "November", "December"};
constexpr std::array<std::string_view, 7> weekday_names{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                        "Thursday", "Friday", "Saturday"};

// Nanoseconds.
using Duration = std::int64_t;
constexpr Duration one_microsecond = 1'000;
constexpr Duration one_millisecond = 1'000 * one_microsecond;
constexpr Duration one_second = 1'000 * one_millisecond;
constexpr Duration one_minute = 60 * one_second;
constexpr Duration one_hour = 60 * one_minute;
constexpr Duration one_day = 24 * one_hour;

// What a zone's clocks show at one moment.
struct Zone {
  std::string name = "UTC";  // may be empty
  std::int32_t offset = 0;   // seconds east
};

struct Civil {
  std::int64_t year = 0;
  std::int64_t month = 1;
  std::int64_t day = 1;
  std::int64_t hour = 0;
  std::int64_t minute = 0;
  std::int64_t second = 0;
  std::int64_t nanosecond = 0;

  // Since 1970-01-01. A month or a day that is out of range carries over.
  std::int64_t days() const;
  std::int64_t weekday() const;   // from Sunday, 0
  std::int64_t year_day() const;  // from 1
};

struct Time {
  static constexpr std::int64_t year_one = -62'135'596'800;

  std::int64_t seconds = year_one;  // since 1970, UTC
  std::int64_t nanoseconds = 0;
  Zone zone = {};

  static Time of(const Civil& civil, Zone zone = {});
  Civil civil() const;

  Time plus(Duration duration) const;
  Duration since(const Time& earlier) const;  // saturates
};

// The remainder is never negative. The divisor must be positive.
struct FloorDivision {
  std::int64_t quotient;
  std::int64_t remainder;
};
FloorDivision floor_divide(std::int64_t number, std::int64_t divisor);

// a * b + c
constexpr std::int64_t wrapping_multiply_add(std::int64_t a, std::int64_t b, std::int64_t c = 0) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b) +
                                   static_cast<std::uint64_t>(c));
}
constexpr std::int64_t wrapping_sum(std::int64_t a, std::int64_t b) { return wrapping_multiply_add(a, 1, b); }

}  // namespace chartplan::functions
