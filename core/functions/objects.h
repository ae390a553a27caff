// What the Go types that functions return have in common: times, versions and certificates.
#pragma once

#include <string_view>

#include "core/base/strings.h"
#include "core/template/function.h"
#include "core/value/go_type.h"

namespace chartplan::functions {

// For a type whose GoObject has a to_string.
inline Method string_method() {
  return {"String", {}, [](const Value& self, std::span<const Value> /*none*/) {
            return Value(self.object().to_string().value_or(""));
          }};
}

// The executor checks only that an argument is a struct, and leaves its type to the function.
[[noreturn]] inline void fail_for_type(std::string_view expected, const Value& argument) {
  tmpl::fail(concat("wrong type for value; expected ", expected, "; got ", type_name(argument)));
}

}  // namespace chartplan::functions
