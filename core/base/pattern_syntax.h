// The few places where Go's regular expressions are spelled differently from RE2's.
#pragma once

#include <string>
#include <string_view>

namespace chartplan {

// Go also takes (?<name>...) and more names in \p{...}, and it rejects \C.
std::string in_re2_syntax(std::string_view expression);

}  // namespace chartplan
