#include "core/functions/time/calendar.h"

#include <chrono>
#include <limits>
#include <utility>

namespace chartplan::functions {

FloorDivision floor_divide(std::int64_t number, std::int64_t divisor) {
  const std::int64_t remainder = number % divisor;
  if (remainder < 0) return {number / divisor - 1, remainder + divisor};
  return {number / divisor, remainder};
}

// The standard calendar ends in the year 32767, so it is only ever asked about one era.
std::int64_t Civil::days() const {
  const auto [extra_years, month_index] = floor_divide(wrapping_sum(month, -1), 12);
  const auto [era, year_of_era] = floor_divide(wrapping_sum(year, extra_years), 400);
  const std::chrono::sys_days first =
      std::chrono::year(static_cast<int>(year_of_era)) / static_cast<int>(month_index + 1) / 1;
  return wrapping_multiply_add(era, days_per_era, wrapping_sum(first.time_since_epoch().count() - 1, day));
}

std::int64_t Civil::weekday() const {
  constexpr std::int64_t thursday = 4;  // 1970-01-01
  return floor_divide(days() + thursday, 7).remainder;
}

std::int64_t Civil::year_day() const { return days() - Civil{.year = year}.days() + 1; }

Time Time::of(const Civil& civil, Zone zone) {
  const std::int64_t clock = (civil.hour * 60 + civil.minute) * 60 + civil.second - zone.offset;
  return {wrapping_multiply_add(civil.days(), seconds_per_day, clock), civil.nanosecond, std::move(zone)};
}

Civil Time::civil() const {
  const auto [days, clock] = floor_divide(wrapping_sum(seconds, zone.offset), seconds_per_day);
  const auto [era, day_of_era] = floor_divide(days, days_per_era);
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day_of_era))};
  return {.year = era * 400 + static_cast<int>(date.year()),
          .month = static_cast<unsigned>(date.month()),
          .day = static_cast<unsigned>(date.day()),
          .hour = clock / 3600,
          .minute = clock / 60 % 60,
          .second = clock % 60,
          .nanosecond = nanoseconds};
}

Time Time::plus(Duration duration) const {
  const auto [carry, fraction] = floor_divide(nanoseconds + duration % one_second, one_second);
  return {wrapping_sum(seconds, duration / one_second + carry), fraction, zone};
}

Duration Time::since(const Time& earlier) const {
  const Duration duration = wrapping_multiply_add(wrapping_multiply_add(earlier.seconds, -1, seconds), one_second,
                                                  nanoseconds - earlier.nanoseconds);
  if (earlier.plus(duration).seconds == seconds) return duration;
  return seconds < earlier.seconds ? std::numeric_limits<Duration>::min() : std::numeric_limits<Duration>::max();
}

}  // namespace chartplan::functions
