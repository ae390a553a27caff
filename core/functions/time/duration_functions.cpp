// Helm's own functions of durations. Each takes a duration, its text, or a number of seconds. Without "must", anything
// else counts as zero.
#include <cmath>
#include <limits>

#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/functions/cast.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/functions/time/duration.h"
#include "core/functions/time/values.h"
#include "core/value/named_integer.h"

namespace chartplan::functions {
namespace {

std::optional<Duration> of_fractional_seconds(double seconds) {
  const double nanoseconds = seconds * one_second;
  if (std::abs(nanoseconds) <= 0x1p63) return truncate(nanoseconds);
  return std::nullopt;  // for NaN too
}

std::optional<Duration> of_whole_seconds(const Value& seconds) {
  constexpr std::int64_t most = std::numeric_limits<Duration>::max() / one_second;
  if (std::abs(to_float64(seconds)) > most) return std::nullopt;
  return seconds.integer() * one_second;
}

std::optional<Duration> of_duration_text(std::string_view text) {
  if (const auto duration = parse_duration(text)) return duration;
  const auto seconds = parse_float(text);
  return seconds ? of_fractional_seconds(*seconds) : std::nullopt;
}

std::optional<Duration> duration_in(const Value& value) {
  if (const auto duration = as_duration(value)) return duration;
  if (value.is_string()) return of_duration_text(trim_space(value.string()));
  if (value.is_float()) return of_fractional_seconds(value.floating());
  const Value number = underlying(value);
  return number.is_int() ? of_whole_seconds(number) : std::nullopt;
}

Value must_to_duration(const Value& value) {
  const auto duration = duration_in(value);
  if (!duration) fail("it is not a duration such as \"1h30m\", or a number of seconds within 292 years");
  return make_duration(*duration);
}

template <Duration unit>
Int64 whole_units_in(const Value& value) {
  return {duration_in(value).value_or(0) / unit};
}

template <Duration unit>
double units_in(const Value& value) {
  return in_units(duration_in(value).value_or(0), unit);
}

double days_in(const Value& value) { return units_in<one_hour>(value) / 24; }
double weeks_in(const Value& value) { return days_in(value) / 7; }

template <Duration (*move)(Duration, Duration)>
Value on_a_multiple(const Value& value, const Value& unit) {
  return make_duration(move(duration_in(value).value_or(0), duration_in(unit).value_or(0)));
}

}  // namespace

void define_durations(FunctionTable& table) {
  define<must_to_duration>(table, "mustToDuration");
  define<whole_units_in<1>>(table, "durationNanoseconds");
  define<whole_units_in<one_microsecond>>(table, "durationMicroseconds");
  define<whole_units_in<one_millisecond>>(table, "durationMilliseconds");
  define<units_in<one_second>>(table, "durationSeconds");
  define<units_in<one_minute>>(table, "durationMinutes");
  define<units_in<one_hour>>(table, "durationHours");
  define<days_in>(table, "durationDays");
  define<weeks_in>(table, "durationWeeks");
  define<on_a_multiple<round_duration>>(table, "durationRoundTo");
  define<on_a_multiple<truncate_duration>>(table, "durationTruncateTo");
}

}  // namespace chartplan::functions
