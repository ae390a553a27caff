// The process's environment, which only this part of the library reads.
#pragma once

#include <cstdlib>
#include <string>

namespace chartplan::remote {

// Empty if it is not set.
inline std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the library never writes to it
  return value == nullptr ? "" : value;
}

}  // namespace chartplan::remote
