// Random charts that pass the values of unknown_values() through functions, branches, loops and shared maps.
// They render for every filling of those values.
#pragma once

#include "core/value/value.h"
#include "tests/support/dice.h"
#include "tests/support/helm.h"

namespace chartplan::testing {

// With `shares_state`, each file sees what the files before it wrote.
ChartFiles random_chart(Dice& dice, int files, bool shares_state);

// Known values that keep the assumptions.
Value random_filling(Dice& dice);

}  // namespace chartplan::testing
