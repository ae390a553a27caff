// Reading a whole local file.
#pragma once

#include <string>

namespace chartplan {

// Throws `file` with the path and the system's reason. Pipes work too.
// `expected_bytes` only saves the string from growing.
std::string read_file(const std::string& path, std::size_t expected_bytes = 0);

}  // namespace chartplan
