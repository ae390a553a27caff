#include "core/manifest/content.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/value/marks.h"
#include "core/value/rewrite.h"
#include "core/value/text.h"

namespace chartplan::manifest {
namespace {

std::optional<std::string_view> reveal_known_string(const Value& value) {
  if (value.is_string()) return value.revealed().string();
  if (value.kind() != Kind::marked) return std::nullopt;
  const Text& text = value.revealed().marked().reveal();
  return text.gaps.empty() ? std::optional<std::string_view>(text.bytes) : std::nullopt;
}

std::string number_text(double number) {
  constexpr double first_with_exponent = 1e21;  // in JSON, as Go writes it
  const bool is_whole = std::abs(number) < first_with_exponent && number == std::trunc(number);
  std::array<char, 32> buffer{};
  char* const end = buffer.data() + buffer.size();
  const auto written = is_whole ? std::to_chars(buffer.data(), end, number, std::chars_format::fixed)
                                : std::to_chars(buffer.data(), end, number);
  return {buffer.data(), written.ptr};
}

bool same_entry(const Value::Entry& a, const Value::Entry& b) {
  return a.key.string() == b.key.string() && same_content(a.value, b.value);
}

}  // namespace

Value field_of(const Value& parent, std::string_view key) {
  if (parent.is_unknown()) return derive_unknown(key, {&parent, 1});
  return parent.child(key);
}

Value annotation_of(const Value& object, std::string_view key) {
  return field_of(field_of(field_of(object, "metadata"), "annotations"), key);
}

std::string reveal_string(const Value& value) { return std::string(reveal_known_string(value).value_or("")); }

std::optional<std::string> reveal_scalar(const Value& value) {
  if (const auto string = reveal_known_string(value)) return std::string(*string);
  if (value.is_int()) return std::to_string(value.revealed().integer());
  if (value.is_float()) return number_text(value.revealed().floating());
  if (value.is_bool()) return value.revealed().boolean() ? "true" : "false";
  return std::nullopt;
}

bool same_content(const Value& a, const Value& b) {
  if (a.is_sensitive() || b.is_sensitive()) return same_content(a.revealed().value(), b.revealed().value());
  if (const auto string = reveal_known_string(a)) return string == reveal_known_string(b);
  if (a.is_int() && b.is_int()) return a.integer() == b.integer();
  if (a.is_number() && b.is_number()) return a.number() == b.number();
  if (a.kind() != b.kind()) return false;
  if (a.is_bool()) return a.boolean() == b.boolean();
  if (!is_collection(a)) return a.is_nil();
  if (a.is_surely_unmarked() && is_same_handle(a, b)) return true;
  const Nesting nesting;
  return a.is_list() ? std::ranges::equal(a.list(), b.list(), same_content)
                     : std::ranges::equal(a.map(), b.map(), same_entry);
}

Value with_entry(const Value& map, std::string_view key, Value value) {
  const auto copy = make<Map>(map.revealed().map());
  copy->set(key, std::move(value));
  return Value(copy).sensitive_if(map.is_sensitive());
}

Value without_entry(const Value& map, std::string_view key) {
  if (!map.revealed().map().contains(key)) return map;
  const auto copy = make<Map>(map.revealed().map());
  copy->erase(key);
  return Value(copy).sensitive_if(map.is_sensitive());
}

}  // namespace chartplan::manifest
