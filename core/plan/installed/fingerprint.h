// Tells whether a request asks for what the newest revision already is.
//
// Rendering again cannot tell: after an install, `lookup` finds the release's own objects, IsUpgrade flips and Revision
// counts on, so a chart may never give the same text twice.
#pragma once

#include <optional>
#include <vector>

#include "core/plan/objects.h"
#include "core/plan/rendering/rendering.h"
#include "core/plan/situation.h"
#include "core/release/memory.h"

namespace chartplan::plan {

// Of the situation's inputs, which must be known. `objects` are the release's own, which no lookup's digest covers.
release::Fingerprint take_fingerprint(Situation& situation, const std::vector<release::Address>& lookups,
                                      const Objects& objects);

// The stored objects, marked by what memory says of them and by the secrets of their rendered counterparts.
Objects marked_by(const Objects& stored, const Objects& rendered);

// The newest revision as a rendering, with its secrets marked, if it is what the request asks for.
std::optional<Rendering> find_unchanged(Situation& situation, const render::DrawTable& remembered);

}  // namespace chartplan::plan
