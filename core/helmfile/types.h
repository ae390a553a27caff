// Every field that helmfile 1.5.2 knows.
#pragma once

#include "core/helmfile/node.h"

namespace chartplan::helmfile {

extern const Type state_type;
extern const Type lock_type;
extern const Type flag_type;
extern const Type entry_type;  // of a list of values: a path or a map

}  // namespace chartplan::helmfile
