// Every function that a helmfile's templates can call: Go's, Sprig's and helmfile's. No chart gets this table.
#pragma once

#include "core/template/function.h"

namespace chartplan::helmfile {

// Its functions need a Templates as their host.
const tmpl::FunctionTable& function_table();

}  // namespace chartplan::helmfile
