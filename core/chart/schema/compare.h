// Comparing values as JSON Schema does, where 1 equals 1.0. Sensitive marks are ignored, and a hole leaves the answer
// open.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "core/value/value.h"

namespace chartplan::chart::schema {

// Ordered so that std::min is "and" and std::max is "or".
enum class Verdict : std::uint8_t { no, maybe, yes };

constexpr Verdict verdict_of(bool holds) { return holds ? Verdict::yes : Verdict::no; }
constexpr Verdict opposite(Verdict verdict) {
  return verdict == Verdict::maybe ? verdict : verdict_of(verdict == Verdict::no);
}

// The kind that a value has or will have, with `floating` for every number.
Kind json_kind(const Value& value);
std::string_view json_type_name(Kind kind);

// Whether it is a hole, or a string with one inside.
bool is_open(const Value& value);

// Whether an entry of a map with this value will be there at all.
Verdict presence_of(const Value& value);

// Of a string that is not open.
std::string_view reveal_content(const Value& string);

Verdict has_type(const Value& value, std::string_view type);
Verdict equals(const Value& value, const Value& known);

// The places of the first two equal items that hold no holes.
std::optional<std::pair<std::size_t, std::size_t>> find_duplicate(std::span<const Value> items);

bool is_whole(const Value& value);
long double exact_number(const Value& number);

// By their decimal digits, so 0.3 is a multiple of 0.1. The divisor must be above zero.
bool is_multiple(const Value& number, const Value& divisor);

}  // namespace chartplan::chart::schema
