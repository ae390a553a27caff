// Functions that turn a value into another type.
#include <algorithm>
#include <charconv>
#include <limits>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/cast.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/value/print.h"

namespace chartplan::functions {
namespace {

Int64 as_int64(const Value& value) { return {to_int64(value)}; }
Int64 from_octal(const Value& value) { return {parse_int(print_value(value), 8).value_or(0)}; }

// Text that is no number gives 0, but a number that is too large gives the nearest integer.
std::int64_t saturating_int(std::string_view text) {
  if (const auto number = parse_int(text)) return *number;
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  std::uint64_t magnitude = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), magnitude);
  const bool overflows = error == std::errc::result_out_of_range || (magnitude > 0 && end == text.data() + text.size());
  if (!overflows) return 0;
  return is_negative ? std::numeric_limits<std::int64_t>::min() : std::numeric_limits<std::int64_t>::max();
}

// Nil is left out, and a value that is no list counts as a list of one.
std::vector<Value> strings_of(const Value& value) {
  const Value list = as_list(value);
  std::vector<Value> strings;
  for (const Value& item : list.is_list() ? list.items() : std::span(&value, 1)) {
    if (!item.is_nil()) strings.push_back(item.is_string() ? item : Value(to_string(item)));
  }
  return strings;
}

Ref<List> to_strings(const Value& value) {
  const bool stays_nil = value.is_list() && value.list().is_nil() && value.list().type() == &string_list_type;
  return make<List>(strings_of(value), &string_list_type, stays_nil);
}

Ref<List> sort_alpha(const Value& value) {
  if (value.is_nil()) return to_strings(to_string(value));
  std::vector<Value> strings = strings_of(value);
  if (strings.empty()) return to_strings(value);
  spend_steps(strings.size());
  std::ranges::sort(strings, {}, &Value::string);
  return make<List>(std::move(strings), &string_list_type);
}

std::string join_strings(std::string_view separator, const Value& value) {
  std::string joined;
  std::string_view between;
  for (const Value& string : strings_of(value)) {
    append(joined, std::exchange(between, separator), string.string());
    check_string_size(joined.size());
  }
  return joined;
}

}  // namespace

void define_conversions(FunctionTable& table) {
  define<to_int64>(table, "int");
  define<as_int64>(table, "int64");
  define<to_float64>(table, "float64");
  define<saturating_int>(table, "atoi");
  define<from_octal>(table, "toDecimal");
  define<to_string>(table, "toString");
  define<to_strings>(table, "toStrings");
  define<sort_alpha>(table, "sortAlpha");
  define<join_strings>(table, "join");
}

}  // namespace chartplan::functions
