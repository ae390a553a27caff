// The arguments of --set and its relatives.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/helm_version.h"
#include "core/value/value.h"

namespace chartplan::chart {

enum class SetForm : std::uint8_t {
  json,     // a=[1],b={"c":2}
  typed,    // a=1,b={x,true}
  string,   // the same, and every value is a string
  file,     // the same, and every value is the path of a file to read
  literal,  // one value, which is all that follows `=`
};

// What --set makes of one value. Fractions, and numbers with a leading zero, stay strings.
Value typed_value(std::string_view text);

// Throws `values`, with a message that repeats none of the text and does not say which expression failed.
void apply_set(Map& values, std::string_view expression, SetForm form, const HelmVersion& helm);

}  // namespace chartplan::chart
