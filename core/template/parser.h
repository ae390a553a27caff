// The grammar of Go's text/template.
#pragma once

#include <memory>
#include <string>

#include "core/template/function.h"
#include "core/template/tree.h"

namespace chartplan::tmpl {

// `source` is a plain string. Throws `template_syntax` with the line and column. The result points into `functions`.
std::unique_ptr<File> parse(std::string path, Value source, const FunctionTable& functions);

}  // namespace chartplan::tmpl
