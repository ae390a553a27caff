// A text with its signature around it, as in section 7 of RFC 4880.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chartplan::remote::openpgp {

struct Cleartext {
  std::string text;       // the very bytes that were signed, so with CRLF between lines
  std::string signature;  // its packets
};

// The first in the file. What stands before or after it is not signed, and is left out.
std::optional<Cleartext> read_cleartext(std::string_view file);

}  // namespace chartplan::remote::openpgp
