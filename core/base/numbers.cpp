#include "core/base/numbers.h"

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

template <typename Number, typename Format>
std::optional<Number> read_whole(std::string_view text, Format format) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, format);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> parse_uint(std::string_view text, int base) {
  if (base != 0) return read_whole<std::uint64_t>(text, base);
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
  const auto magnitude = read_whole<double>(*digits, base == 16 ? std::chars_format::hex : std::chars_format::general);
  return magnitude ? std::optional(sign * *magnitude) : std::nullopt;
}

}  // namespace chartplan
