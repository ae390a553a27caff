// What a chart draws a value for, as far as its landings tell.
#pragma once

#include <map>
#include <span>
#include <vector>

#include <cstdint>
#include "core/memory/landing.h"
#include "core/render/draws.h"

namespace chartplan::memory {

// A draw of a render or of a release's memory.
struct Call {
  render::DrawId id;
  std::vector<Landing> landings;
};

enum class Purpose : std::uint8_t {
  lasting,
  // To be new at each change: the clock, the name of a Job or a hook, or an annotation that restarts pods.
  fleeting,
  // A pod's annotation runs the template of a Secret again, to take its checksum. That repeats the Secret's draws.
  checksum,
};

bool is_pod_annotation(const Landing& landing);

// One for each call. They must be all those of a release.
std::vector<Purpose> purposes_of(std::span<const Call> calls);

// For each draw of a checksum, the draw that it repeats, where that is beyond doubt. If the two have one value, the
// checksum is that of the Secret as it is installed, and changes only with it.
std::map<render::DrawId::Position, render::DrawId> twins_of(std::span<const Call> calls);

}  // namespace chartplan::memory
