// Go's time layouts, which spell a format with the reference time: "Mon Jan 2 15:04:05 MST 2006".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/functions/time/calendar.h"

namespace chartplan::functions {

constexpr std::string_view rfc3339_layout = "2006-01-02T15:04:05.999999999Z07:00";

std::string format_time(const Time& time, std::string_view layout);

// A time that names no zone is in UTC. On failure, `problem` gets Go's wording.
std::optional<Time> parse_time(std::string_view layout, std::string_view text, std::string* problem = nullptr);

enum class TimeField : std::uint8_t {
  none,  // the layout has ended
  year,
  short_year,
  month,
  month_name,
  day,
  year_day,
  weekday_name,
  hour,
  hour_of_12,
  half_of_day,
  minute,
  second,
  fraction,
  offset,
  zone_name,
};

// Literal text and the field after it. A field's spelling gives its width, padding and punctuation.
struct LayoutElement {
  std::string_view literal;
  TimeField field = TimeField::none;
  std::string_view spelling = {};

  // Of an offset: hours, minutes and seconds are up to three parts.
  std::string_view offset_separator() const { return spelling.find(':') == std::string_view::npos ? "" : ":"; }
  std::size_t offset_parts() const { return spelling.size() / (2 + offset_separator().size()); }

  // Of "PM" or "pm".
  std::string_view morning() const { return spelling == "PM" ? "AM" : "am"; }

  // Of a month's or a weekday's name.
  std::string_view shorten(std::string_view name) const { return spelling.size() == 3 ? name.substr(0, 3) : name; }
};

LayoutElement take_element(std::string_view& layout);

}  // namespace chartplan::functions
