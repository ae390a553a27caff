// The POSIX rule at the end of a TZif file, which holds from its last transition on.
#include <algorithm>
#include <charconv>
#include <string>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/functions/time/zone.h"

namespace chartplan::functions {
namespace {

// A missing part leaves the reader invalid, so that the steps need no checks between them.
class ZoneRuleReader {
 public:
  explicit ZoneRuleReader(std::string_view rule) : rule_(rule) {}

  bool at_end() const { return rule_.empty(); }
  bool is_valid() const { return is_valid_; }

  // POSIX counts offsets westward.
  Zone read_zone(std::optional<std::int32_t> default_offset = std::nullopt) {
    const std::string name(read_name());
    return {name, default_offset && rule_.starts_with(',') ? *default_offset : -read_clock()};
  }

  // When the clocks of `before` are changed in that year, in seconds since 1970.
  std::int64_t read_change(std::int64_t year, const Zone& before) {
    expect(",");
    const std::int64_t day = read_day(year);
    return day * seconds_per_day + (take_prefix(rule_, "/") ? read_clock() : 2 * 3600) - before.offset;
  }

 private:
  void expect(std::string_view text) { is_valid_ &= take_prefix(rule_, text); }

  std::int32_t read_number() {
    const std::string_view digits = take_while(rule_, is_digit, 3);
    std::int32_t number = 0;
    is_valid_ &= std::from_chars(digits.begin(), digits.end(), number).ec == std::errc();
    return number;
  }

  std::string_view read_name() {
    if (!take_prefix(rule_, "<")) return take_while(rule_, is_alpha);
    const std::string_view name = take_while(rule_, [](char c) { return c != '>'; });
    expect(">");
    return name;
  }

  std::int32_t read_clock() {
    const bool is_negative = take_prefix(rule_, "-");
    take_prefix(rule_, "+");
    std::int32_t seconds = read_number() * 3600;
    if (take_prefix(rule_, ":")) seconds += read_number() * 60;
    if (take_prefix(rule_, ":")) seconds += read_number();
    return is_negative ? -seconds : seconds;
  }

  std::int64_t read_day(std::int64_t year) {
    if (take_prefix(rule_, "M")) return read_weekday_of_month(year);
    if (!take_prefix(rule_, "J")) return Civil{year, 1, read_number() + 1}.days();
    constexpr std::int32_t days_before_march = 59;  // this form never counts a leap day
    const std::int32_t day = read_number();
    return (day <= days_before_march ? Civil{year, 1, day} : Civil{year, 3, day - days_before_march}).days();
  }

  // Month, week and weekday. The fifth week is the last.
  std::int64_t read_weekday_of_month(std::int64_t year) {
    const Civil first{year, read_number()};
    expect(".");
    const std::int64_t week = read_number();
    expect(".");
    const std::int64_t day = first.days() + (read_number() + 7 - first.weekday()) % 7 + (week - 1) * 7;
    return day < Civil{year, first.month + 1}.days() ? day : day - 7;
  }

  std::string_view rule_;
  bool is_valid_ = true;
};

}  // namespace

std::optional<Zone> zone_by_rule(std::string_view rule, std::int64_t seconds) {
  ZoneRuleReader reader(rule);
  const Zone standard = reader.read_zone();
  if (reader.at_end()) return reader.is_valid() ? std::optional(standard) : std::nullopt;

  const Zone daylight = reader.read_zone(standard.offset + 3600);
  const Time time{floor_divide(seconds, days_per_era * seconds_per_day).remainder};
  const std::int64_t start = reader.read_change(time.civil().year, standard);
  const std::int64_t end = reader.read_change(time.civil().year, daylight);
  if (!reader.is_valid() || !reader.at_end()) return std::nullopt;

  // South of the equator, the year starts and ends in daylight saving time.
  const bool is_between = time.seconds >= std::min(start, end) && time.seconds < std::max(start, end);
  return is_between == (start <= end) ? daylight : standard;
}

}  // namespace chartplan::functions
