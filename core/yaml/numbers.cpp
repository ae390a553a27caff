#include "core/yaml/numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/value/print.h"

namespace chartplan::yaml {
namespace {

// Tells the two ways of being out of range apart, for an unsigned decimal.
bool is_below_one(std::string_view decimal) {
  const std::string_view digits = decimal.substr(0, decimal.find_first_of("eE"));
  const auto point = static_cast<double>(std::min(digits.find('.'), digits.size()));
  const auto first_digit = static_cast<double>(digits.find_first_not_of("0."));
  double exponent = 0;
  for (const char c : decimal.substr(digits.size())) {
    if (is_digit(c)) exponent = (exponent * 10) + (c - '0');
  }
  return point - first_digit + (contains(decimal, "-") ? -exponent : exponent) < 0;
}

void append_json_float(std::string& out, double number) {
  if (!std::isfinite(number)) {
    throw Error(ErrorCode::yaml, concat("json: unsupported value: ", format_float(number, 'g')));
  }
  const double size = std::abs(number);
  if (size >= 1 && size < 1e15 && number == std::trunc(number)) {
    append(out, static_cast<std::int64_t>(number));
  } else if (size == 0 || (size >= 1e-6 && size < 1e21)) {
    out += format_float(number, 'f');
  } else {
    out += replace_all(format_float(number, 'e'), "e-0", "e-");
  }
}

}  // namespace

std::optional<double> parse_decimal(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || (!is_digit(text[0]) && text[0] != '.')) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (end != text.data() + text.size()) return std::nullopt;
  if (error != std::errc() && !is_below_one(text)) return std::nullopt;
  return sign * number;
}

void append_json_number(std::string& out, const Value& number) {
  if (number.is_float()) {
    append_json_float(out, number.floating());
  } else if (number.int_type() == IntType::uint64) {
    append(out, static_cast<std::uint64_t>(number.integer()));
  } else {
    append(out, number.integer());
  }
}

std::string yaml_float(double number) {
  if (std::isnan(number)) return ".nan";
  if (std::isinf(number)) return number > 0 ? ".inf" : "-.inf";
  return format_float(number, 'g');
}

}  // namespace chartplan::yaml
