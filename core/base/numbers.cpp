#include "core/base/numbers.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "core/base/strings.h"

namespace chartplan {
namespace {

bool take_minus(std::string_view& text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  return is_negative;
}

// The base that 0b, 0o or 0x announces, or 0.
int announced_base(std::string_view text) {
  if (text.size() < 3 || text[0] != '0') return 0;
  switch (text[1]) {
    case 'b':
    case 'B': return 2;
    case 'o':
    case 'O': return 8;
    case 'x':
    case 'X': return 16;
    default: return 0;
  }
}

// Without its prefix and underscores. An underscore must stand between digits, or between the prefix and a digit.
std::optional<std::string> bare_digits(std::string_view text) {
  const int base = announced_base(text);
  if (base != 0) text.remove_prefix(2);
  const auto is_digit_at = [&](std::size_t at) {
    return at < text.size() && (is_digit(text[at]) || (base == 16 && contains("abcdefABCDEF", text.substr(at, 1))));
  };
  std::string digits;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '_') {
      digits += text[at];
    } else if (!(at == 0 ? base != 0 : is_digit_at(at - 1)) || !is_digit_at(at + 1)) {
      return std::nullopt;
    }
  }
  return digits;
}

// std::from_chars reports a number that is too small as it does one that is too large.
bool underflows(std::string_view digits, bool is_hex) {
  const std::string_view mantissa = digits.substr(0, digits.find(is_hex ? 'p' : 'e'));
  const std::string_view exponent = digits.substr(std::min(mantissa.size() + 1, digits.size()));
  const auto power = exponent.empty() ? 0 : parse_int(exponent);
  if (!power) return exponent.starts_with('-');
  const auto point = static_cast<std::int64_t>(std::min(mantissa.find('.'), mantissa.size()));
  const auto first_significant = static_cast<std::int64_t>(mantissa.find_first_not_of("0."));
  return *power < (first_significant - point) * (is_hex ? 4 : 1);
}

}  // namespace

std::optional<std::uint64_t> parse_uint(std::string_view text, int base) {
  if (base != 0) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
  }
  const auto digits = bare_digits(text);
  if (!digits) return std::nullopt;
  if (const int announced = announced_base(text); announced != 0) return parse_uint(*digits, announced);
  return parse_uint(*digits, text.starts_with('0') ? 8 : 10);
}

std::optional<std::int64_t> parse_int(std::string_view text, int base) {
  const bool is_negative = take_minus(text);
  const auto magnitude = parse_uint(text, base);
  const std::uint64_t largest = std::uint64_t{std::numeric_limits<std::int64_t>::max()} + (is_negative ? 1 : 0);
  if (!magnitude || *magnitude > largest) return std::nullopt;
  return static_cast<std::int64_t>(is_negative ? 0 - *magnitude : *magnitude);
}

std::optional<double> parse_float(std::string_view text) {
  const std::string lower = ascii_lower(text);
  if (lower == "nan") return std::numeric_limits<double>::quiet_NaN();
  text = lower;
  const double sign = take_minus(text) ? -1 : 1;
  const int base = announced_base(text);
  const auto digits = bare_digits(text);
  if (!digits || digits->starts_with('-') || digits->starts_with('n')) return std::nullopt;
  if (base != 0 && (base != 16 || !contains(text, "p"))) return std::nullopt;
  double magnitude = 0;
  const char* const last = digits->data() + digits->size();
  const auto [end, error] = std::from_chars(digits->data(), last, magnitude,
                                            base == 16 ? std::chars_format::hex : std::chars_format::general);
  if (error == std::errc::invalid_argument || end != last) return std::nullopt;
  if (error == std::errc::result_out_of_range && !underflows(*digits, base == 16)) return std::nullopt;
  return sign * magnitude;
}

}  // namespace chartplan
