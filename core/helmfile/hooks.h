// helmfile's hooks, with their templates rendered. Nothing here runs one.
#pragma once

#include <vector>

#include "core/helmfile/release.h"
#include "core/set/release_set.h"

namespace chartplan::helmfile {

// One for each event of each hook. With no release, those of the state itself.
std::vector<set::Hook> hooks_of(Reading& reading, const State& state, const Release* release);

}  // namespace chartplan::helmfile
