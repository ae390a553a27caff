// Helm's command line, in the spelling of the Helm that runs. No secret is on it.
#pragma once

#include <string>
#include <vector>

#include "core/base/helm_version.h"
#include "core/planner/request.h"
#include "core/resolve/resolve.h"

namespace chartplan::apply {

// From the command on. An install or an upgrade still needs its chart and its values. An uninstall keeps the history.
std::vector<std::string> helm_arguments(const HelmVersion& helm, const planner::Request& request,
                                        const resolve::Resolution& resolution);

}  // namespace chartplan::apply
