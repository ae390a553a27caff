// Reads a time by a layout, accepting what Go accepts.
#include <charconv>
#include <span>
#include <utility>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/functions/time/layout.h"
#include "core/value/print.h"

namespace chartplan::functions {
namespace {

bool is_plain_space(char c) { return c == ' '; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool starts_with_fraction(std::string_view text) {
  return text.size() > 1 && (text[0] == '.' || text[0] == ',') && is_digit(text[1]);
}

// "+3" in "GMT+3". Zones without a name are written this way alone.
std::optional<std::int32_t> take_signed_hours(std::string_view& text) {
  std::string_view rest = text;
  const bool is_west = take_prefix(rest, "-");
  if (!is_west && !take_prefix(rest, "+")) return std::nullopt;
  const std::string_view digits = take_while(rest, is_digit);
  std::int32_t hours = 0;
  if (std::from_chars(digits.begin(), digits.end(), hours).ec != std::errc() || hours > 23) return std::nullopt;
  text = rest;
  return is_west ? -hours : hours;
}

class TimeParser {
 public:
  TimeParser(std::string_view layout, std::string_view text) : layout_(layout), text_(text) {}

  std::optional<Time> parse() {
    for (;;) {
      const LayoutElement element = take_element(layout_);
      if (!read_literal(element.literal)) return mismatch(text_, element.literal);
      if (element.field == TimeField::none) break;
      const std::string_view before = text_;
      if (!read_field(element)) return fault_.empty() ? mismatch(before, element.spelling) : std::nullopt;
    }
    if (!text_.empty()) fault_ = concat("extra text: ", go_quote(text_));
    return fault_.empty() && settle_date() ? std::optional(in_zone()) : std::nullopt;
  }

  std::string problem(std::string_view layout, std::string_view text) const {
    return concat("parsing time ", go_quote(text), is_mismatch_ ? " as " + go_quote(layout) : "", ": ", fault_);
  }

 private:
  std::nullopt_t mismatch(std::string_view found, std::string_view wanted) {
    is_mismatch_ = true;
    fault_ = concat("cannot parse ", go_quote(found), " as ", go_quote(wanted));
    return std::nullopt;
  }

  bool require(bool holds, std::string_view subject, std::string_view complaint = " out of range") {
    if (!holds) fault_ = concat(subject, complaint);
    return holds;
  }

  // Spaces match any number of spaces, or the end.
  bool read_literal(std::string_view literal) {
    while (!literal.empty()) {
      if (!take_while(literal, is_plain_space).empty()) {
        if (take_while(text_, is_plain_space).empty() && !text_.empty()) return false;
      } else if (!take_prefix(text_, take_bytes(literal, 1))) {
        return false;
      }
    }
    return true;
  }

  bool read_digits(std::int64_t& number, std::size_t at_least, std::size_t at_most) {
    const std::string_view digits = take_while(text_, is_digit, at_most);
    std::from_chars(digits.begin(), digits.end(), number);
    return digits.size() >= at_least;
  }

  // Only a field that is padded with zeros needs its full width.
  bool read_number(std::int64_t& number, std::string_view spelling, std::size_t width = 2) {
    if (spelling[0] == '_') take_while(text_, is_plain_space, width - 1);
    return read_digits(number, spelling[0] == '0' ? width : 1, width);
  }

  std::optional<std::int64_t> read_name(std::span<const std::string_view> names, const LayoutElement& element) {
    for (std::int64_t i = 0; i < std::ssize(names); ++i) {
      const std::string_view name = element.shorten(names[i]);
      if (ascii_lower(text_.substr(0, name.size())) != ascii_lower(name)) continue;
      text_.remove_prefix(name.size());
      return i;
    }
    return std::nullopt;
  }

  bool read_fraction(std::size_t width = std::string_view::npos) {
    if (!starts_with_fraction(text_)) return false;
    text_.remove_prefix(1);
    const std::string_view digits = take_while(text_, is_digit, width);
    civil_.nanosecond = std::stoll(concat(digits.substr(0, 9), "00000000").substr(0, 9));
    return width == std::string_view::npos || digits.size() == width;
  }

  // A fraction may follow even where the layout has none.
  bool read_second(std::string_view spelling) {
    if (!read_number(civil_.second, spelling) || !require(civil_.second < 60, "second")) return false;
    std::string_view ahead = layout_;
    if (take_element(ahead).field != TimeField::fraction) read_fraction();
    return true;
  }

  bool read_offset(const LayoutElement& element) {
    if (element.spelling[0] == 'Z' && take_prefix(text_, "Z")) return is_utc_ = true;
    const bool is_west = take_prefix(text_, "-");
    if (!is_west && !take_prefix(text_, "+")) return false;
    std::array<std::int64_t, 3> parts{};
    for (std::size_t i = 0; i < element.offset_parts(); ++i) {
      if ((i > 0 && !take_prefix(text_, element.offset_separator())) || !read_digits(parts[i], 2, 2)) return false;
    }
    offset_ = static_cast<std::int32_t>(((parts[0] * 60 + parts[1]) * 60 + parts[2]) * (is_west ? -1 : 1));
    return require(parts[2] <= 60, "time zone offset second") && require(parts[1] <= 60, "time zone offset minute") &&
           require(parts[0] <= 24, "time zone offset hour");
  }

  // Go checks only that a name looks like an abbreviation, and takes it for UTC under another name.
  bool read_zone_name() {
    if (take_prefix(text_, "UTC")) return is_utc_ = true;
    const std::string_view start = text_;
    if (start.size() < 3) return false;
    if (take_prefix(text_, "GMT")) {
      named_.offset = take_signed_hours(text_).value_or(0) * 3600;
    } else if (!take_prefix(text_, "ChST") && !take_prefix(text_, "MeST") && !take_signed_hours(text_)) {
      const std::string_view name = take_while(text_, is_capital, 6);
      const bool is_long_name = name.size() > 3 && name.size() < 6 && (name.ends_with('T') || name == "WITA");
      if (name.size() != 3 && !is_long_name) return false;
    }
    named_.name = start.substr(0, start.size() - text_.size());
    return true;
  }

  bool read_field(const LayoutElement& element) {
    const std::string_view spelling = element.spelling;
    switch (element.field) {
      case TimeField::none: return true;
      case TimeField::year: return read_digits(civil_.year, 4, 4);
      case TimeField::short_year:
        if (!read_digits(civil_.year, 2, 2)) return false;
        civil_.year += civil_.year < 69 ? 2000 : 1900;
        return true;
      case TimeField::month: return read_number(month_, spelling) && require(month_ >= 1 && month_ <= 12, "month");
      case TimeField::month_name: month_ = read_name(month_names, element).value_or(-1) + 1; return month_ > 0;
      case TimeField::day: return read_number(day_, spelling);
      case TimeField::year_day: return read_number(year_day_, spelling, 3);
      case TimeField::weekday_name: return read_name(weekday_names, element).has_value();
      case TimeField::hour: return read_number(civil_.hour, spelling) && require(civil_.hour < 24, "hour");
      case TimeField::hour_of_12: return read_number(civil_.hour, spelling) && require(civil_.hour <= 12, "hour");
      case TimeField::half_of_day:
        is_afternoon_ = take_prefix(text_, spelling);
        return *is_afternoon_ || take_prefix(text_, element.morning());
      case TimeField::minute: return read_number(civil_.minute, spelling) && require(civil_.minute < 60, "minute");
      case TimeField::second: return read_second(spelling);
      case TimeField::fraction:
        return spelling[1] == '0' ? read_fraction(spelling.size() - 1)
                                  : !starts_with_fraction(text_) || read_fraction();
      case TimeField::offset: return read_offset(element);
      case TimeField::zone_name: return read_zone_name();
    }
    return false;
  }

  // A date exists if it stays the same on the way through the calendar.
  bool settle_date() {
    if (is_afternoon_ == true && civil_.hour < 12) civil_.hour += 12;
    if (is_afternoon_ == false && civil_.hour == 12) civil_.hour = 0;
    if (year_day_ == unset) {
      civil_.month = month_ == unset ? 1 : month_;
      civil_.day = day_ == unset ? 1 : day_;
      return require(Time::of(civil_).civil().day == civil_.day, "day");
    }
    civil_.day = year_day_;
    const Civil date = Time::of(civil_).civil();
    return require(date.year == civil_.year, "day-of-year") &&
           require(month_ == unset || month_ == date.month, "day-of-year", " does not match month") &&
           require(day_ == unset || day_ == date.day, "day-of-year", " does not match day");
  }

  Time in_zone() const {
    if (is_utc_ || (named_.name.empty() && offset_.value_or(0) == 0)) return Time::of(civil_);
    if (offset_) return Time::of(civil_, {named_.name, *offset_});
    Time time = Time::of(civil_);  // "GMT+3" changes how the time shows, but not which moment it is
    time.zone = named_;
    return time;
  }

  static constexpr std::int64_t unset = -1;

  std::string_view layout_;
  std::string_view text_;
  Civil civil_;
  std::int64_t month_ = unset;
  std::int64_t day_ = unset;
  std::int64_t year_day_ = unset;
  std::optional<bool> is_afternoon_;
  std::optional<std::int32_t> offset_;
  Zone named_{.name = ""};
  bool is_utc_ = false;
  std::string fault_;
  bool is_mismatch_ = false;
};

}  // namespace

std::optional<Time> parse_time(std::string_view layout, std::string_view text, std::string* problem) {
  TimeParser parser(layout, text);
  auto time = parser.parse();
  if (!time && problem != nullptr) *problem = parser.problem(layout, text);
  return time;
}

}  // namespace chartplan::functions
