// Values and texts that are awkward for YAML and JSON.
#pragma once

#include <string>

#include "core/value/value.h"
#include "tests/support/dice.h"

namespace chartplan::testing {

std::string random_scalar_text(Dice& dice);
Value random_tree(Dice& dice, int depth = 3);

// Laid out as people and templates write it, with comments, quotes, block scalars, anchors and merges.
std::string random_yaml(Dice& dice);

// The text with a few characters added, dropped or replaced. It stays UTF-8.
std::string with_typos(Dice& dice, std::string text);

}  // namespace chartplan::testing
