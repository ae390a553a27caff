// Text as people save it.
#pragma once

#include <string>
#include <string_view>

#include "core/base/error.h"

namespace chartplan {

// UTF-8 with no byte order mark, from UTF-8 or from UTF-16 with a mark, which is what Windows PowerShell writes. Other
// bytes are left for the parser to judge. Throws `fault`, with `name` as the file, if the UTF-16 is broken.
std::string decode_text(std::string_view bytes, ErrorCode fault, const std::string& name);

}  // namespace chartplan
