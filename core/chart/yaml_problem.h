// What to tell a person about YAML that does not parse.
#pragma once

#include <string>

#include "core/base/error.h"

namespace chartplan::chart {

// The reader words its errors as Helm does, since templates can see them. This is the problem alone: without the line,
// which the error's location has, and without any part of the text, which may be a secret.
std::string yaml_problem(const Error& error);

}  // namespace chartplan::chart
