#include "core/yaml/scalars.h"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/yaml/events.h"
#include "core/yaml/numbers.h"
#include "core/yaml/resolve.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {
namespace {

bool is_uint64(const Value& value) { return value.is_int() && value.int_type() == IntType::uint64; }

std::string_view tag_of(const Value& decoded) {
  switch (decoded.kind()) {
    case Kind::nil: return "null";
    case Kind::boolean: return "bool";
    case Kind::integer: return "int";
    case Kind::floating: return "float";
    default: return "str";
  }
}

Value decode_binary(std::string_view text) {
  const auto bytes = from_base64(text);
  if (!bytes) throw plain_reading_error("!!binary value contains invalid base64 data");
  return read_json(write_json(*bytes));  // which replaces what is not UTF-8
}

// A key keeps only the digits of a float32.
double shortened(double number) {
  if (!std::isfinite(number)) return number;
  if (std::abs(number) > std::numeric_limits<float>::max()) return number * std::numeric_limits<double>::infinity();
  std::array<char, 32> text{};
  const auto written =
      std::to_chars(text.begin(), text.end(), static_cast<float>(number), std::chars_format::scientific);
  return parse_decimal({text.data(), written.ptr}).value_or(number);
}

}  // namespace

Value decode_tagged(std::string_view tag, std::string_view text) {
  constexpr std::string_view standard = "tag:yaml.org,2002:";
  if (!tag.starts_with(standard)) return text;
  tag.remove_prefix(standard.size());
  if (tag == "binary") return decode_binary(text);
  const bool is_checked = tag == "null" || tag == "bool" || tag == "int" || tag == "float" || tag == "timestamp";
  if (!is_checked || (tag == "timestamp" && is_timestamp(text))) return text;

  Value decoded = resolve(text).value_or(text);
  if (tag == tag_of(decoded)) return decoded;
  if (tag == "float" && decoded.is_int() && !is_uint64(decoded)) return Value::of_float(decoded.number());
  throw reading_error(concat("yaml: cannot decode !!", tag_of(decoded), " `", text, "` as a !!", tag),
                      "a value does not fit its tag; quote a string that starts with !");
}

Value as_json_value(Value decoded) {
  if (!decoded.is_int()) return decoded;
  if (is_uint64(decoded)) return Value::of_float(static_cast<double>(static_cast<std::uint64_t>(decoded.integer())));
  return Value::of_float(decoded.number());
}

bool is_large_integer(const Value& decoded) {
  constexpr std::int64_t bound = std::int64_t{1} << 53U;
  return decoded.is_int() && !is_uint64(decoded) && (decoded.integer() > bound || decoded.integer() < -bound);
}

Value as_json_key(Value decoded) {
  switch (decoded.kind()) {
    case Kind::string: return decoded;
    case Kind::boolean: return decoded.boolean() ? "true" : "false";
    case Kind::integer: return is_uint64(decoded) ? Value() : Value(concat(decoded.integer()));
    case Kind::floating: return yaml_float(shortened(decoded.floating()));
    default: return {};
  }
}

}  // namespace chartplan::yaml
