// The types of which built-in kinds are made. A test holds them against a real API server's OpenAPI documents.
#pragma once

#include <string_view>

#include "core/manifest/schema.h"

namespace chartplan::manifest {

// The newest Kubernetes whose fields are all listed. A later one may have more.
constexpr int newest_known_minor = 36;

// It lasts as long as the program. Throws `internal` if there is no such type.
const Schema& built_in_type(std::string_view name);

}  // namespace chartplan::manifest
