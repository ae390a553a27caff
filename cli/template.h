// What `template` and `helmfile template` share.
#pragma once

#include <string>

#include "cli/library.h"

namespace chartplan::cli {

// Writes the `files` of a render into a folder, and says so as Helm does.
void write_listed_files(const Json& files, const std::string& folder);

}  // namespace chartplan::cli
