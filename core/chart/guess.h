// Finds secrets that nobody marked, by how they are named and what they look like. docs/secrets.md has the rules.
//
// It reads only what is known and public. So it never tells anything of a marked secret, and it leaves a hole unmarked,
// since what fills that may be no secret and a mark could not be taken back.
#pragma once

#include <set>
#include <string>

#include "core/value/value.h"

namespace chartplan::chart {

// The same content, with a mask on each secret and on no more of a string than that. Nothing is written to.
Value mark_guessed_secrets(const Value& values);

// Adds the text of each of those secrets, as reveal_secret_texts() does.
void reveal_guessed_texts(const Value& values, std::set<std::string>& texts);

}  // namespace chartplan::chart
