// The real text of secrets, for searching text that carries no marks.
#pragma once

#include <set>
#include <string>

#include "core/value/value.h"

namespace chartplan {

// Adds each string that is sensitive or holds a secret, trimmed, with its base64 and what it decodes to, if it does.
void reveal_secret_texts(const Value& value, std::set<std::string>& texts);

// The same for the secret parts alone of each string that is secret in part. It is for the user's values, where such a
// part is found nowhere else.
void reveal_secret_parts(const Value& value, std::set<std::string>& texts);

}  // namespace chartplan
