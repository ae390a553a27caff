#include "core/functions/time/duration.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/value/print.h"

namespace chartplan::functions {
namespace {

constexpr std::uint64_t longest_duration = std::uint64_t{1} << 63U;  // when negative

struct DurationUnit {
  std::string_view name;
  std::uint64_t length;
};

constexpr std::array<DurationUnit, 8> duration_units{{
    {"h", one_hour},
    {"m", one_minute},
    {"s", one_second},
    {"ms", one_millisecond},
    {"\u00B5s", one_microsecond},
    {"\u03BCs", one_microsecond},
    {"us", one_microsecond},
    {"ns", 1},
}};

// Go scales a fraction in floating point, and its last digit depends on that.
std::uint64_t fraction_of_unit(std::string_view digits, std::uint64_t unit) {
  std::uint64_t numerator = 0;
  double denominator = 1;
  for (const char digit : digits) {
    const auto value = static_cast<std::uint64_t>(digit - '0');
    if (numerator > (longest_duration - value) / 10) break;
    numerator = numerator * 10 + value;
    denominator *= 10;
  }
  return static_cast<std::uint64_t>(static_cast<double>(numerator) * (static_cast<double>(unit) / denominator));
}

// One number with its unit. `fault` is changed only where there is more to say than that the text is invalid.
std::optional<std::uint64_t> take_duration_part(std::string_view& text, std::string& fault) {
  const std::string_view whole = take_while(text, is_digit);
  const std::string_view fraction = take_prefix(text, ".") ? take_while(text, is_digit) : "";
  std::uint64_t count = 0;
  if (whole.empty() ? fraction.empty() : std::from_chars(whole.begin(), whole.end(), count).ec != std::errc()) {
    return std::nullopt;
  }
  const std::string_view name = take_while(text, [](char c) { return c != '.' && !is_digit(c); });
  const auto* unit = std::ranges::find(duration_units, name, &DurationUnit::name);
  if (unit == duration_units.end()) {
    fault = name.empty() ? "missing unit in duration" : concat("unknown unit ", go_quote(name), " in duration");
    return std::nullopt;
  }
  if (count > longest_duration / unit->length) return std::nullopt;
  return count * unit->length + fraction_of_unit(fraction, unit->length);
}

std::optional<Duration> read_duration(std::string_view text, std::string& fault) {
  const bool is_negative = take_prefix(text, "-");
  if (!is_negative) take_prefix(text, "+");
  if (text == "0") return 0;

  const std::uint64_t limit = is_negative ? longest_duration : longest_duration - 1;
  std::uint64_t total = 0;
  do {
    const auto part = take_duration_part(text, fault);
    if (!part || *part > limit - total) return std::nullopt;
    total += *part;
  } while (!text.empty());
  return static_cast<Duration>(is_negative ? 0 - total : total);
}

// The unit is a power of ten.
void append_in_unit(std::string& out, std::uint64_t amount, const DurationUnit& unit) {
  append(out, amount / unit.length);
  if (amount % unit.length != 0) {
    const std::string digits = std::to_string(unit.length + amount % unit.length);
    append(out, '.', digits.substr(1, digits.find_last_not_of('0')));
  }
  out += unit.name;
}

}  // namespace

std::optional<Duration> parse_duration(std::string_view text, std::string* problem) {
  std::string fault = "invalid duration";
  const auto duration = read_duration(text, fault);
  if (!duration && problem != nullptr) *problem = concat("time: ", fault, ' ', go_quote(text));
  return duration;
}

std::string format_duration(Duration duration) {
  if (duration == 0) return "0s";
  const std::uint64_t amount = magnitude_of(duration);
  std::string out = duration < 0 ? "-" : "";
  if (amount >= one_hour) append(out, amount / one_hour, 'h');
  if (amount >= one_minute) append(out, amount / one_minute % 60, 'm');
  const auto fits = [&](const DurationUnit& unit) {
    return unit.length <= std::min<std::uint64_t>(amount, one_second);
  };
  append_in_unit(out, amount % one_minute, *std::ranges::find_if(duration_units, fits));
  return out;
}

Duration round_duration(Duration duration, Duration unit) {
  if (unit <= 0) return duration;
  const auto step = static_cast<std::uint64_t>(unit);
  const std::uint64_t rounded = (magnitude_of(duration) + step / 2) / step * step;
  if (duration < 0) return static_cast<Duration>(0 - std::min(rounded, longest_duration));
  return static_cast<Duration>(std::min(rounded, longest_duration - 1));
}

}  // namespace chartplan::functions
