// Finds what looks like a secret inside a text, whatever its language: the value of a setting (`key: value`,
// `key = value`, `--key=value`), the password of a URL, and the body of a private key. It takes linear time.
#pragma once

#include <string_view>
#include <vector>

#include "core/value/secret_search.h"

namespace chartplan::chart {

// No range touches a template's action, so `tpl` can still follow the rest of the text.
std::vector<ByteRange> guess_in_text(std::string_view text);

}  // namespace chartplan::chart
