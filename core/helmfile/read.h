// Reads a helmfile as helmfile 1.5.2 does, and gives its releases as a set. It downloads nothing and asks no cluster.
//
// To follow one reading: state.h loads a file with its parts and bases, release.h finishes each of its releases,
// selection.h picks among those, and read.cpp gives each its values, chart, flags and hooks.
//
// Every fault in a file has that file and a line, and repeats no secret.
#pragma once

#include "core/helmfile/options.h"
#include "core/set/release_set.h"

namespace chartplan::helmfile {

set::ReleaseSet read(const Options& options);

// Whether the release is refused for something without which its chart or its values cannot even be told.
bool is_untold(const set::Release& release);

}  // namespace chartplan::helmfile
