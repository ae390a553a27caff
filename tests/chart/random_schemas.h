// Small schemas and values, from so few names and numbers that they often meet.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/value/value.h"
#include "tests/support/dice.h"

namespace chartplan::testing {

// Oldest first.
constexpr std::array<std::string_view, 5> draft_urls{
    "http://json-schema.org/draft-04/schema#", "http://json-schema.org/draft-06/schema#",
    "http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2019-09/schema",
    "https://json-schema.org/draft/2020-12/schema"};

// A valid schema of any draft, about each item of the list "v", and values with such a list.
std::string random_schema(Dice& dice);
Value random_values(Dice& dice);

}  // namespace chartplan::testing
