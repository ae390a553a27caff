// One release of a set, as what the planner takes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/planner/request.h"
#include "core/set/charts.h"
#include "core/set/options.h"
#include "core/set/release_set.h"

namespace chartplan::set {

// Both are offline. `default_namespace` is for a release that names none.
planner::Request install_request(const Release& release, const Options& options, Charts& charts,
                                 const std::string& default_namespace = "default");
planner::Request uninstall_request(const Release& release, const Options& options,
                                   const std::string& default_namespace = "default");

// A mark that is given for every release is no misspelling if any of them has such a value. Each list has the warnings
// of one release that is installed.
void excuse_common_marks(const std::vector<Notices*>& warnings, const Options& options);

// Throws `invalid_request` if a value is unknown. `deed` is what cannot be done then, such as "applied".
void require_known_values(const planner::Request& request, std::string_view deed);

}  // namespace chartplan::set
