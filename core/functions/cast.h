// How functions that take any value read a number or a string from it. These never fail: what cannot be read is zero.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/numbers.h"
#include "core/value/value.h"

namespace chartplan::functions {

// As the functions int64, float64 and toString.
std::int64_t to_int64(const Value& value);
double to_float64(const Value& value);
std::string to_string(const Value& value);

// A list as it is, and bytes as a list of integers. Nil for anything else.
Value as_list(const Value& value);
inline Value byte_value(char byte) { return Value::of_int(static_cast<unsigned char>(byte), IntType::uint8); }

// Go's int64(number), as it comes out on x86-64: the smallest integer if the number does not fit.
std::int64_t truncate(double number);

}  // namespace chartplan::functions
