// Which minor versions of Kubernetes 1 serve which built-in APIs, for plans that have no cluster to ask.
#pragma once

#include <optional>
#include <string_view>

namespace chartplan::manifest {

struct UnservedApi {
  int first_minor = 0;           // the first that serves it; 0 if that is before any that matters
  int removed_in = 0;            // the first that no longer does; 0 if it is too new instead
  std::string_view replacement;  // the API version to move to; empty if there is none
};

// Set only if that version certainly does not serve the kind under that API version.
std::optional<UnservedApi> why_unserved(std::string_view api_version, std::string_view kind, int minor);

}  // namespace chartplan::manifest
