#include "core/functions/time/values.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/functions/objects.h"
#include "core/functions/time/duration.h"
#include "core/functions/time/layout.h"
#include "core/value/go_type.h"

namespace chartplan::functions {
namespace {

using MethodArguments = std::span<const Value>;

const GoType& time_type();
const GoType& duration_type();

class TimeObject final : public GoObject {
 public:
  explicit TimeObject(Time time) : GoObject(time_type()), time_(std::move(time)) {}

  const Time& time() const { return time_; }
  Value to_json() const override { return format_time(time_, rfc3339_layout); }
  std::optional<std::string> to_string() const override {
    return format_time(time_, "2006-01-02 15:04:05.999999999 -0700 MST");
  }

 private:
  Time time_;
};

// An integer of a named type, which prints as a text: a duration, a month or a weekday.
class NamedInteger final : public GoObject {
 public:
  NamedInteger(const GoType& type, std::int64_t number, std::string_view text)
      : GoObject(type), number_(number), text_(text) {}

  Value to_json() const override { return Value::of_int64(number_); }
  std::optional<std::string> to_string() const override { return text_; }

 private:
  std::int64_t number_;
  std::string text_;
};

// A number in a template converts to a duration.
Duration require_duration(const Value& value) {
  if (value.is_int()) return value.integer();
  const auto duration = as_duration(value);
  if (!duration) fail_for_type(duration_type().name, value);
  return *duration;
}

template <Duration unit>
Value in_whole_units(const Value& self, MethodArguments /*none*/) {
  return Value::of_int64(require_duration(self) / unit);
}

template <Duration unit>
Value in_fractional_units(const Value& self, MethodArguments /*none*/) {
  return Value::of_float(in_units(require_duration(self), unit));
}

Value absolute_duration(const Value& self, MethodArguments /*none*/) {
  const std::uint64_t magnitude = magnitude_of(require_duration(self));
  return make_duration(static_cast<Duration>(magnitude - (magnitude >> 63U)));  // the least has no opposite
}

Value rounded_duration(const Value& self, MethodArguments unit) {
  return make_duration(round_duration(require_duration(self), require_duration(unit[0])));
}

Value truncated_duration(const Value& self, MethodArguments arguments) {
  return make_duration(truncate_duration(require_duration(self), require_duration(arguments[0])));
}

const GoType& duration_type() {
  static const GoType type{.name = "time.Duration",
                           .methods = {
                               string_method(),
                               {"Abs", {}, absolute_duration},
                               {"Hours", {}, in_fractional_units<one_hour>},
                               {"Minutes", {}, in_fractional_units<one_minute>},
                               {"Seconds", {}, in_fractional_units<one_second>},
                               {"Milliseconds", {}, in_whole_units<one_millisecond>},
                               {"Microseconds", {}, in_whole_units<one_microsecond>},
                               {"Nanoseconds", {}, in_whole_units<1>},
                               {"Round", {Param::any}, rounded_duration},
                               {"Truncate", {Param::any}, truncated_duration},
                           }};
  return type;
}

template <auto part>
Value civil_part(const Value& self, MethodArguments /*none*/) {
  return Value::of_int(std::invoke(part, require_time(self).civil()));
}

Value month_of_time(const Value& self, MethodArguments /*none*/) {
  static const GoType type{.name = "time.Month", .methods = {string_method()}};
  const std::int64_t month = require_time(self).civil().month;
  return make_object<NamedInteger>(type, month, month_names[month - 1]);
}

Value weekday_of_time(const Value& self, MethodArguments /*none*/) {
  static const GoType type{.name = "time.Weekday", .methods = {string_method()}};
  const std::int64_t weekday = require_time(self).civil().weekday();
  return make_object<NamedInteger>(type, weekday, weekday_names[weekday]);
}

template <Duration unit>
Value since_epoch(const Value& self, MethodArguments /*none*/) {
  const Time& time = require_time(self);
  return Value::of_int64(wrapping_multiply_add(time.seconds, one_second / unit, time.nanoseconds / unit));
}

Value formatted_time(const Value& self, MethodArguments layout) {
  return format_time(require_time(self), layout[0].string());
}

Value time_in_utc(const Value& self, MethodArguments /*none*/) {
  const Time& time = require_time(self);
  return make_time({time.seconds, time.nanoseconds});
}

Value is_zero_time(const Value& self, MethodArguments /*none*/) { return require_time(self).since({}) == 0; }

Value time_plus_duration(const Value& self, MethodArguments duration) {
  return make_time(require_time(self).plus(require_duration(duration[0])));
}

Value time_plus_date(const Value& self, MethodArguments amounts) {
  const Time& time = require_time(self);
  Civil civil = time.civil();
  civil.year = wrapping_sum(civil.year, amounts[0].integer());
  civil.month = wrapping_sum(civil.month, amounts[1].integer());
  civil.day = wrapping_sum(civil.day, amounts[2].integer());
  return make_time(Time::of(civil, time.zone));
}

Duration time_between(const Value& self, MethodArguments other) {
  return require_time(self).since(require_time(other[0]));
}

Value compared_times(const Value& self, MethodArguments other) {
  return Value::of_int(std::clamp<Duration>(time_between(self, other), -1, 1));
}

// Multiples of the unit are counted from the year 1, which takes more than 64 bits of nanoseconds.
template <bool to_nearest>
Value time_on_multiple(const Value& self, MethodArguments arguments) {
  __extension__ using Wide = __int128;
  const Time& time = require_time(self);
  const Duration unit = require_duration(arguments[0]);
  if (unit <= 0) return self;
  const Wide elapsed = (Wide{time.seconds} - Time::year_one) * one_second + time.nanoseconds;
  const auto excess = static_cast<Duration>((elapsed % unit + unit) % unit);
  return make_time(time.plus(to_nearest && excess >= unit - excess ? unit - excess : -excess));
}

const GoType& time_type() {
  using Self = const Value&;
  using Other = MethodArguments;
  static const GoType type{
      .name = "time.Time",
      .methods = {
          string_method(),
          {"Format", {Param::string}, formatted_time},
          {"Unix", {}, since_epoch<one_second>},
          {"UnixMilli", {}, since_epoch<one_millisecond>},
          {"UnixMicro", {}, since_epoch<one_microsecond>},
          {"UnixNano", {}, since_epoch<1>},
          {"UTC", {}, time_in_utc},
          {"Local", {}, time_in_utc},
          {"Year", {}, civil_part<&Civil::year>},
          {"Month", {}, month_of_time},
          {"Day", {}, civil_part<&Civil::day>},
          {"Hour", {}, civil_part<&Civil::hour>},
          {"Minute", {}, civil_part<&Civil::minute>},
          {"Second", {}, civil_part<&Civil::second>},
          {"Nanosecond", {}, civil_part<&Civil::nanosecond>},
          {"YearDay", {}, civil_part<&Civil::year_day>},
          {"Weekday", {}, weekday_of_time},
          {"IsZero", {}, is_zero_time},
          {"Add", {Param::any}, time_plus_duration},
          {"AddDate", {Param::int_, Param::int_, Param::int_}, time_plus_date},
          {"Round", {Param::any}, time_on_multiple<true>},
          {"Truncate", {Param::any}, time_on_multiple<false>},
          {"Sub", {Param::object}, [](Self self, Other other) { return make_duration(time_between(self, other)); }},
          {"After", {Param::object}, [](Self self, Other other) { return Value(time_between(self, other) > 0); }},
          {"Before", {Param::object}, [](Self self, Other other) { return Value(time_between(self, other) < 0); }},
          {"Equal", {Param::object}, [](Self self, Other other) { return Value(time_between(self, other) == 0); }},
          {"Compare", {Param::object}, compared_times},
      }};
  return type;
}

}  // namespace

Value make_time(Time time) { return make_object<TimeObject>(std::move(time)); }

Value make_duration(Duration duration) {
  return make_object<NamedInteger>(duration_type(), duration, format_duration(duration));
}

const Time* as_time(const Value& value) {
  const auto* object = value.is_object() ? dynamic_cast<const TimeObject*>(&value.object()) : nullptr;
  return object == nullptr ? nullptr : &object->time();
}

std::optional<Duration> as_duration(const Value& value) {
  if (!value.is_object() || &value.object().type() != &duration_type()) return std::nullopt;
  return value.object().to_json().integer();
}

const Time& require_time(const Value& value) {
  const Time* time = as_time(value);
  if (time == nullptr) fail_for_type(time_type().name, value);
  return *time;
}

}  // namespace chartplan::functions
