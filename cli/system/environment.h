// The process's environment.
#pragma once

#include <cstdlib>
#include <string>

namespace chartplan::cli {

// Empty if it is not set.
inline std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace chartplan::cli
