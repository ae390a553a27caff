// Parsing a string that was given to `tpl` and has holes or secrets in it.
#pragma once

#include <memory>

#include "core/template/tree.h"

namespace chartplan::tmpl {

// The text between the actions keeps its marks. Gives null if a hole or a secret is inside an action, or if a secret
// brings actions of its own.
std::unique_ptr<File> parse_marked(const Value& source, const FunctionTable& functions);

}  // namespace chartplan::tmpl
