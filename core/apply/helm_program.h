// Which Helm a program is.
#pragma once

#include <string>

#include "core/base/helm_version.h"

namespace chartplan::apply {

struct HelmProgram {
  std::string version;  // as it says, such as "v4.2.4+g1a2b3c4"
  NearestHelm nearest;  // its `helm` is never null
};

// `program` is a path, or a name on PATH. Throws `helm` if it cannot be run, or is not of a major that we know.
HelmProgram identify_helm(const std::string& program);

}  // namespace chartplan::apply
