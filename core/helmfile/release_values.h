// What a release gives its chart: `values`, `secrets`, `set` and their kin, as Helm would get them from helmfile.
#pragma once

#include <optional>
#include <vector>

#include "core/chart/user_values.h"
#include "core/helmfile/release.h"
#include "core/value/marks.h"

namespace chartplan::helmfile {

struct ReleaseValues {
  chart::ValueSources sources;
  std::vector<Source> awaited;   // by its holes
  std::optional<Error> refusal;  // such as for a vals reference
};

ReleaseValues values_of(Reading& reading, const State& state, const Release& release);

}  // namespace chartplan::helmfile
