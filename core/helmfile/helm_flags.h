// The flags that helmfile would give Helm for a release.
#pragma once

#include "core/helmfile/chart_source.h"
#include "core/helmfile/release.h"
#include "core/set/release_set.h"

namespace chartplan::helmfile {

// Sets the flags of `made`, and its context if `args` names one. Throws `invalid_request` for a field or an argument
// that is not supported, after all the rest is set. `repository` may be null.
void set_flags(set::Release& made, const State& state, const Release& release, const Repository* repository);

// Warns of the fields that only change how helmfile runs or prints, and that are not heeded.
void warn_of_unheeded(Reading& reading, const Node& fields);

}  // namespace chartplan::helmfile
