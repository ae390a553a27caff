// Tells whether a request asks for what the newest revision already is.
//
// Rendering again cannot tell: after an install, `lookup` finds the release's own objects, IsUpgrade flips and Revision
// counts on, so a chart may never give the same text twice.
#pragma once

#include <optional>
#include <vector>

#include "core/manifest/object.h"
#include "core/memory/memory.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// Of the situation's inputs, which must be known. `objects` are the release's own, which no lookup's digest covers.
memory::Fingerprint take_fingerprint(const Situation& situation, release::ClusterReads& cluster,
                                     const std::vector<release::Address>& lookups, const manifest::Objects& objects);

// The newest revision as a rendering, with its secrets marked, if it is what the request asks for.
std::optional<Rendering> find_unchanged(const Situation& situation, release::ClusterReads& cluster,
                                        const render::DrawTable& remembered);

// Whether `lookup` finds what it found for the deployed revision. Memory does not tell for the release's own objects.
enum class LookupsSince : std::uint8_t { alike, changed, untold };
LookupsSince lookups_since(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired);

}  // namespace chartplan::planner
