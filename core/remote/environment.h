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

// The folder that the variable names, or else the usual one in the home folder. Empty if there is neither.
inline std::string user_folder(const char* variable, const char* usual) {
  if (std::string named = environment_variable(variable); !named.empty()) return named;
  const std::string home = environment_variable("HOME");
  return home.empty() ? "" : home + '/' + usual;
}

}  // namespace chartplan::remote
