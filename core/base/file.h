// Reading a whole local file.
#pragma once

#include <span>
#include <string>

namespace chartplan {

// Throws `file` with the path and the system's reason. Pipes work too.
std::string read_file(const std::string& path);

// For a regular file whose size is known, with no copy. False if it cannot be read, or turns out to have another size.
bool read_exactly(const std::string& path, std::span<char> content);

}  // namespace chartplan
