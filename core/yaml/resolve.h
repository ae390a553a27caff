// What an unquoted scalar means to go-yaml, whose rules are YAML 1.1's with Go's number syntax.
#pragma once

#include <optional>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::yaml {

// Nil, a boolean, an int64, a uint64 or a float; nothing if the scalar is a string.
std::optional<Value> resolve(std::string_view scalar);

// Whether the Gregorian calendar has that day.
bool is_date(int year, int month, int day);

// These are read as strings, but written in quotes, since other readers give them a type.
bool is_timestamp(std::string_view scalar);
bool is_sexagesimal(std::string_view scalar);

}  // namespace chartplan::yaml
