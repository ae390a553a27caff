#include "core/chart/fields.h"

#include <array>
#include <charconv>
#include <cmath>

#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/print.h"

namespace chartplan::chart {
namespace {

// Helm writes a fraction with the digits of a float32: an unquoted 1.10 is "1.1".
std::string number_text(double number) {
  if (number == std::trunc(number) && std::abs(number) < 0x1p64) return format_float(number, 'f');
  if (std::abs(number) >= 0x1p127) return format_float(number, 'g');
  std::array<char, 32> digits{};
  const char* const end = std::to_chars(digits.begin(), digits.end(), static_cast<float>(number)).ptr;
  std::from_chars(digits.data(), end, number);
  return format_float(number, 'g');
}

}  // namespace

const Value& field_of(const Value& object, std::string_view name) {
  const Value* found = &object[name];
  if (!object.is_map()) return *found;
  for (const auto& [key, value] : object.map()) {
    if (key.string().size() == name.size() && ascii_lower(key.string()) == ascii_lower(name)) found = &value;
  }
  return *found;
}

std::optional<std::string> scalar_text(const Value& value) {
  switch (value.kind()) {
    case Kind::nil: return "";
    case Kind::boolean: return value.boolean() ? "true" : "false";
    case Kind::integer:
    case Kind::floating: return number_text(value.number());
    case Kind::string: return std::string(value.string());
    default: return std::nullopt;
  }
}

std::string_view describe_kind(const Value& value) {
  switch (eventual_kind(value)) {
    case Kind::nil: return "null";
    case Kind::boolean: return "a boolean";
    case Kind::integer:
    case Kind::floating: return "a number";
    case Kind::list: return "a list";
    case Kind::map: return "a map";
    default: return "a string";
  }
}

}  // namespace chartplan::chart
