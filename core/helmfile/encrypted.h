// What a file that sops encrypted tells without its key.
#pragma once

#include <string>

#include "core/helmfile/files.h"
#include "core/value/value.h"

namespace chartplan::helmfile {

// Its keys, which sops leaves as they are, with a sensitive hole of the right type for each encrypted value.
Value read_without_key(const Files& files, const std::string& path);

}  // namespace chartplan::helmfile
