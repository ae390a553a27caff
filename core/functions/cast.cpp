#include "core/functions/cast.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/go_type.h"
#include "core/value/print.h"

namespace chartplan::functions {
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

// "3.00" counts as an integer.
std::string_view without_zero_fraction(std::string_view text) {
  const std::size_t tail = text.find_last_not_of("0.") + 1;
  const std::size_t last_zero = text.rfind('0');
  const std::size_t point = last_zero == std::string_view::npos ? last_zero : text.rfind('.', last_zero);
  return point >= tail ? text.substr(0, point) : text;
}

}  // namespace

std::optional<std::int64_t> parse_int(std::string_view text, int base) {
  const bool is_negative = take_minus(text);
  std::optional<std::uint64_t> magnitude;
  if (base != 0) {
    magnitude = read_whole<std::uint64_t>(text, base);
  } else if (const auto digits = bare_digits(text)) {
    const int announced = announced_base(text);
    const int implied = text.starts_with('0') ? 8 : 10;
    magnitude = read_whole<std::uint64_t>(*digits, announced != 0 ? announced : implied);
  }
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

std::int64_t truncate(double number) {
  return std::abs(number) < 0x1p63 ? static_cast<std::int64_t>(number) : std::numeric_limits<std::int64_t>::min();
}

std::int64_t to_int64(const Value& value) {
  switch (value.kind()) {
    case Kind::boolean: return value.boolean() ? 1 : 0;
    case Kind::integer: return value.integer();
    case Kind::floating: return truncate(value.floating());
    case Kind::string: return parse_int(without_zero_fraction(value.string()), 0).value_or(0);
    default: return 0;
  }
}

double to_float64(const Value& value) {
  if (value.is_float()) return value.floating();
  if (value.is_string()) return parse_float(value.string()).value_or(0);
  if (value.is_int() && value.int_type() == IntType::uint64) {
    return static_cast<double>(static_cast<std::uint64_t>(value.integer()));
  }
  return static_cast<double>(to_int64(value));
}

std::string to_string(const Value& value) {
  return value.kind() == Kind::bytes ? std::string(value.string()) : print_value(value);
}

Value as_list(const Value& value) {
  if (value.kind() != Kind::bytes) return value.is_list() ? value : Value();
  check_collection_size(value.string().size());
  std::vector<Value> items;
  for (const char byte : value.string()) items.push_back(byte_value(byte));
  return Value::of_list(std::move(items));
}

}  // namespace chartplan::functions
