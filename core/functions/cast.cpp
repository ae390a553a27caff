#include "core/functions/cast.h"

#include <cmath>
#include <limits>

#include "core/base/budget.h"
#include "core/value/named_integer.h"
#include "core/value/print.h"

namespace chartplan::functions {
namespace {

// "3.00" counts as an integer.
std::string_view without_zero_fraction(std::string_view text) {
  const std::size_t tail = text.find_last_not_of("0.") + 1;
  const std::size_t last_zero = text.rfind('0');
  const std::size_t point = last_zero == std::string_view::npos ? last_zero : text.rfind('.', last_zero);
  return point >= tail ? text.substr(0, point) : text;
}

}  // namespace

std::int64_t truncate(double number) {
  return std::abs(number) < 0x1p63 ? static_cast<std::int64_t>(number) : std::numeric_limits<std::int64_t>::min();
}

std::int64_t to_int64(const Value& value) {
  switch (value.kind()) {
    case Kind::boolean: return value.boolean() ? 1 : 0;
    case Kind::integer: return value.integer();
    case Kind::floating: return truncate(value.floating());
    case Kind::string: return parse_int(without_zero_fraction(value.string()), 0).value_or(0);
    case Kind::object:
      return type_name(value) == "time.Month" || type_name(value) == "time.Weekday" ? underlying(value).integer() : 0;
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
