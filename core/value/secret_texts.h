// The real text of secrets, for searching text that carries no marks.
#pragma once

#include <set>
#include <string>

#include "core/value/value.h"

namespace chartplan {

// Adds each string that is sensitive or holds a secret, trimmed, with its base64 and what it decodes to, if it does.
void reveal_secret_texts(const Value& value, std::set<std::string>& texts);

}  // namespace chartplan
