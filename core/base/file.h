// Reading a whole local file.
#pragma once

#include <string>

namespace chartplan {

// Throws `file` with the path and the system's reason. Pipes work too.
std::string read_file(const std::string& path);

}  // namespace chartplan
