// Sprig's functions of dates and durations. The local zone is always UTC.
#include <charconv>
#include <limits>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/functions/time/duration.h"
#include "core/functions/time/layout.h"
#include "core/functions/time/values.h"
#include "core/functions/time/zone.h"

namespace chartplan::functions {
namespace {

constexpr std::string_view html_date_layout = "2006-01-02";

Time clock_time(const Call& call) {
  const tmpl::Instant now = call.now();
  return {now.seconds, now.nanoseconds};
}

bool is_int_of_type(const Value& value, IntType type) { return value.is_int() && value.int_type() == type; }

// Anything but a time or an integer stands for the present, even a number from a values file, which is a float.
Time time_or_now(const Call& call, const Value& value) {
  if (const Time* time = as_time(value)) return *time;
  if (is_int_of_type(value, IntType::int_) || is_int_of_type(value, IntType::int64)) return {value.integer()};
  return clock_time(call);
}

Value now(const Call& call) { return make_time(clock_time(call)); }

std::string date_in_zone(const Call& call, std::string_view layout, const Value& date, std::string_view zone) {
  Time time = time_or_now(call, date);
  time.zone = zone_at(zone, time.seconds);
  return format_time(time, layout);
}

std::string date(const Call& call, std::string_view layout, const Value& date) {
  return date_in_zone(call, layout, date, "Local");
}

std::string html_date_in_zone(const Call& call, const Value& date, std::string_view zone) {
  return date_in_zone(call, html_date_layout, date, zone);
}

std::string html_date(const Call& call, const Value& date) { return html_date_in_zone(call, date, "Local"); }

Value to_date(std::string_view layout, std::string_view text) {
  return make_time(parse_time(layout, text).value_or(Time{}));
}

Value must_to_date(std::string_view layout, std::string_view text) {
  std::string problem;
  const auto time = parse_time(layout, text, &problem);
  if (!time) fail(problem);
  return make_time(*time);
}

Value date_modify(std::string_view change, const Value& date) {
  return make_time(require_time(date).plus(parse_duration(change).value_or(0)));
}

Value must_date_modify(std::string_view change, const Value& date) {
  const Time& time = require_time(date);
  std::string problem;
  const auto duration = parse_duration(change, &problem);
  if (!duration) fail(problem);
  return make_time(time.plus(*duration));
}

std::string unix_epoch(const Value& date) { return concat(require_time(date).seconds); }

std::string ago(const Call& call, const Value& date) {
  return format_duration(round_duration(clock_time(call).since(time_or_now(call, date)), one_second));
}

// As strconv.ParseInt with its error ignored: zero for bad text, and the nearest integer for one out of range.
std::int64_t seconds_in_text(std::string_view text) {
  if (!text.starts_with("+-")) take_prefix(text, "+");
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (end != text.end()) return 0;
  using Range = std::numeric_limits<std::int64_t>;
  if (error == std::errc::result_out_of_range) return text.starts_with('-') ? Range::min() : Range::max();
  return number;
}

// This and durationRound take an int64 but not an int, so `duration 95` is "0s".
std::string duration_of_seconds(const Value& seconds) {
  const std::int64_t count =
      is_int_of_type(seconds, IntType::int64) ? seconds.integer() : seconds_in_text(seconds.string_or());
  return format_duration(wrapping_multiply_add(count, one_second));
}

Duration duration_to_round(const Call& call, const Value& value) {
  if (const Time* time = as_time(value)) return clock_time(call).since(*time);
  return is_int_of_type(value, IntType::int64) ? value.integer() : parse_duration(value.string_or()).value_or(0);
}

std::string duration_round(const Call& call, const Value& value) {
  constexpr std::array<std::pair<std::uint64_t, std::string_view>, 6> units{{{365 * one_day, "y"},
                                                                             {30 * one_day, "mo"},
                                                                             {one_day, "d"},
                                                                             {one_hour, "h"},
                                                                             {one_minute, "m"},
                                                                             {one_second, "s"}}};
  const std::uint64_t amount = magnitude_of(duration_to_round(call, value));
  for (const auto& [length, name] : units) {
    if (amount > length) return concat(amount / length, name);
  }
  return "0s";
}

}  // namespace

void define_time(FunctionTable& table) {
  define<now>(table, "now");
  define<date>(table, "date");
  define<date_in_zone>(table, "dateInZone", "date_in_zone");
  define<html_date>(table, "htmlDate");
  define<html_date_in_zone>(table, "htmlDateInZone");
  define<to_date>(table, "toDate");
  define<must_to_date>(table, "mustToDate");
  define<date_modify>(table, "dateModify", "date_modify");
  define<must_date_modify>(table, "mustDateModify", "must_date_modify");
  define<unix_epoch>(table, "unixEpoch");
  define<ago>(table, "ago");
  define<duration_of_seconds>(table, "duration");
  define<duration_round>(table, "durationRound");
}

}  // namespace chartplan::functions
