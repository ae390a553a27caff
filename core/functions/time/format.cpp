// Writes a time by a layout.
#include <cstdlib>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/time/layout.h"

namespace chartplan::functions {
namespace {

void append_padded_number(std::string& out, std::int64_t number, std::size_t width, char padding = '0') {
  const std::string digits = std::to_string(std::abs(number));
  if (number < 0) out += '-';
  if (digits.size() < width) out.append(width - digits.size(), padding);
  out += digits;
}

// Zeros keep their width. Nines drop trailing zeros, and the point too if nothing is left.
void append_second_fraction(std::string& out, std::int64_t nanosecond, std::string_view spelling) {
  std::string digits = std::to_string(one_second + nanosecond).substr(1, spelling.size() - 1);
  if (spelling[1] == '9') digits.erase(digits.find_last_not_of('0') + 1);
  if (!digits.empty()) append(out, spelling[0], digits);
}

void append_zone_offset(std::string& out, std::int32_t offset, const LayoutElement& element) {
  if (offset == 0 && element.spelling[0] == 'Z') {
    out += 'Z';
    return;
  }
  const std::int64_t sign = offset / 60 < 0 ? -1 : 1;
  const std::array<std::int64_t, 3> parts{sign * offset / 3600, sign * offset / 60 % 60, sign * offset % 60};
  out += sign < 0 ? '-' : '+';
  for (std::size_t i = 0; i < element.offset_parts(); ++i) {
    if (i > 0) out += element.offset_separator();
    append_padded_number(out, parts[i], 2);
  }
}

void append_time_field(std::string& out, const Civil& civil, const Zone& zone, const LayoutElement& element) {
  const std::string_view spelling = element.spelling;
  const auto number = [&](std::int64_t value) {
    append_padded_number(out, value, spelling.size(), spelling[0] == '_' ? ' ' : '0');
  };
  switch (element.field) {
    case TimeField::none: break;
    case TimeField::year: number(civil.year); break;
    case TimeField::short_year: number(std::abs(civil.year) % 100); break;
    case TimeField::month: number(civil.month); break;
    case TimeField::month_name: out += element.shorten(month_names[civil.month - 1]); break;
    case TimeField::day: number(civil.day); break;
    case TimeField::year_day: number(civil.year_day()); break;
    case TimeField::weekday_name: out += element.shorten(weekday_names[civil.weekday()]); break;
    case TimeField::hour: number(civil.hour); break;
    case TimeField::hour_of_12: number((civil.hour + 11) % 12 + 1); break;
    case TimeField::half_of_day: out += civil.hour >= 12 ? spelling : element.morning(); break;
    case TimeField::minute: number(civil.minute); break;
    case TimeField::second: number(civil.second); break;
    case TimeField::fraction: append_second_fraction(out, civil.nanosecond, spelling); break;
    case TimeField::offset: append_zone_offset(out, zone.offset, element); break;
    case TimeField::zone_name:
      out += zone.name;
      if (zone.name.empty()) append_zone_offset(out, zone.offset, {.spelling = "-0700"});
      break;
  }
}

}  // namespace

std::string format_time(const Time& time, std::string_view layout) {
  const Civil civil = time.civil();
  std::string out;
  while (!layout.empty()) {
    const LayoutElement element = take_element(layout);
    out += element.literal;
    append_time_field(out, civil, time.zone, element);
    check_string_size(out.size());
  }
  return out;
}

}  // namespace chartplan::functions
