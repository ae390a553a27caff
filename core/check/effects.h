// Where the object after a write is not what its manifests would have one believe.
#pragma once

#include <vector>

#include "core/check/steps.h"
#include "core/manifest/diff.h"

namespace chartplan::check {

// All of it is safe to show once it is redacted. It holds no value that the server made up, which may differ each time
// and may be a secret: a hole stands for that.
struct Effects {
  std::vector<manifest::Path> not_applied;          // the chart changes these, and they stay as they are
  std::vector<manifest::FieldChange> side_effects;  // these change unasked, defaults and bookkeeping aside
};

// `afterwards` is the object as the write leaves it.
Effects effects_of(const Run& run, const outcome::Run& helm, const Step& step, const Value& afterwards);

}  // namespace chartplan::check
