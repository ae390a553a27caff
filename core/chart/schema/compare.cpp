#include "core/chart/schema/compare.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/hole.h"
#include "core/value/marks.h"
#include "core/value/print.h"
#include "core/value/text.h"

namespace chartplan::chart::schema {
namespace {

Verdict lists_equal(const List& list, const List& known) {
  Verdict verdict = verdict_of(list.size() == known.size());
  for (std::size_t i = 0; i < list.size() && verdict != Verdict::no; ++i) {
    verdict = std::min(verdict, equals(list[i], known[i]));
  }
  return verdict;
}

Verdict maps_equal(const Map& map, const Map& known) {
  Verdict verdict = Verdict::yes;
  std::size_t shared_keys = 0;
  for (const auto& [key, value] : map) {
    const Value* other = known.find(key.string());
    shared_keys += other != nullptr ? 1 : 0;
    verdict = std::min(verdict, other != nullptr ? equals(value, *other) : opposite(presence_of(value)));
    if (verdict == Verdict::no) return verdict;
  }
  return std::min(verdict, map.unlisted().is_nil() ? verdict_of(shared_keys == known.size()) : Verdict::maybe);
}

// The same for equal values without holes.
std::size_t fingerprint(const Value& value) {
  if (value.is_sensitive()) return fingerprint(value.revealed().value());
  const Nesting nesting;
  auto sum = static_cast<std::size_t>(json_kind(value));
  const auto mix = [&sum](std::size_t part) { sum = (sum * 1'000'003) ^ part; };
  if (value.is_number()) mix(std::hash<double>()(value.number()));
  if (value.is_bool()) mix(value.boolean() ? 1 : 0);
  if (json_kind(value) == Kind::string) mix(std::hash<std::string_view>()(reveal_content(value)));
  for (const Value& item : value.items()) mix(fingerprint(item));
  if (value.is_map()) {
    for (const auto& [key, child] : value.map()) mix(fingerprint(key) + (31 * fingerprint(child)));
  }
  return sum;
}

// digits * 10^exponent, with no sign, and no zero at the end of the digits.
struct Decimal {
  std::uint64_t digits = 0;
  int exponent = 0;
};

Decimal decimal_of(const Value& number) {
  Decimal decimal;
  const std::string text = number.is_int() ? concat(number.integer()) : format_float(number.floating(), 'f');
  const std::size_t last = text.find_last_of("123456789");
  if (last == std::string::npos) return decimal;
  for (const char c : text.substr(0, last + 1)) {
    if (is_digit(c)) decimal.digits = (decimal.digits * 10) + static_cast<std::uint64_t>(c - '0');
  }
  const std::size_t point = std::min(text.find('.'), text.size());
  decimal.exponent = static_cast<int>(point) - static_cast<int>(last) - (last < point ? 1 : 0);
  return decimal;
}

}  // namespace

Kind json_kind(const Value& value) {
  const Kind kind = eventual_kind(value);
  return kind == Kind::integer ? Kind::floating : kind;
}

std::string_view json_type_name(Kind kind) {
  switch (kind) {
    case Kind::nil: return "null";
    case Kind::boolean: return "boolean";
    case Kind::floating: return "number";
    case Kind::string: return "string";
    case Kind::list: return "array";
    case Kind::map: return "object";
    default: return "a value that JSON has no type for";
  }
}

bool is_open(const Value& value) {
  return value.is_unknown() || (value.kind() == Kind::marked && !value.revealed().marked().reveal().gaps.empty());
}

Verdict presence_of(const Value& value) { return may_be_absent(value) ? Verdict::maybe : Verdict::yes; }

std::string_view reveal_content(const Value& string) {
  return string.is_string() ? string.string() : string.marked().reveal().bytes;
}

Verdict has_type(const Value& value, std::string_view type) {
  const Kind kind = json_kind(value);
  if (kind == Kind::unknown) return Verdict::maybe;
  if (kind != Kind::floating || type != "integer") return verdict_of(type == json_type_name(kind));
  return value.is_unknown() ? Verdict::maybe : verdict_of(is_whole(value));
}

Verdict equals(const Value& value, const Value& known) {
  if (value.is_sensitive() || known.is_sensitive()) return equals(value.revealed().value(), known.revealed().value());
  const Nesting nesting;
  const Kind kind = json_kind(value);
  if (kind != json_kind(known) && kind != Kind::unknown) return opposite(presence_of(value));
  if (is_open(value)) return Verdict::maybe;
  switch (kind) {
    case Kind::boolean: return verdict_of(value.boolean() == known.boolean());
    case Kind::floating: return verdict_of(exact_number(value) == exact_number(known));
    case Kind::string: return verdict_of(reveal_content(value) == reveal_content(known));
    case Kind::list: return lists_equal(value.list(), known.list());
    case Kind::map: return maps_equal(value.map(), known.map());
    default: return verdict_of(value.is_nil());
  }
}

std::optional<std::pair<std::size_t, std::size_t>> find_duplicate(std::span<const Value> items) {
  if (items.size() < 2) return std::nullopt;
  std::unordered_multimap<std::size_t, std::size_t> places;
  for (std::size_t place = 0; place < items.size(); ++place) {
    if (has_holes(items[place])) continue;
    const std::size_t print = fingerprint(items[place]);
    for (auto [earlier, end] = places.equal_range(print); earlier != end; ++earlier) {
      if (equals(items[place], items[earlier->second]) == Verdict::yes) return std::pair(earlier->second, place);
    }
    places.emplace(print, place);
  }
  return std::nullopt;
}

bool is_whole(const Value& value) {
  return value.is_int() || (value.is_float() && value.floating() == std::trunc(value.floating()));
}

long double exact_number(const Value& number) {
  return number.is_int() ? static_cast<long double>(number.integer()) : number.floating();
}

bool is_multiple(const Value& number, const Value& divisor) {
  const Decimal top = decimal_of(number);
  const Decimal bottom = decimal_of(divisor);
  if (top.digits == 0) return true;
  // What the digits do not cancel, the spare powers of ten must.
  std::uint64_t rest = bottom.digits / std::gcd(top.digits, bottom.digits);
  for (int spare = top.exponent - bottom.exponent; spare > 0; --spare) rest /= std::gcd(rest, std::uint64_t{10});
  return top.exponent >= bottom.exponent && rest == 1;
}

}  // namespace chartplan::chart::schema
