// Lifts masks from the old side of a release that has no memory, by rendering the chart that Helm's record holds.
#pragma once

#include <memory>
#include <optional>

#include "core/installed/revision.h"
#include "core/manifest/stored_object.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// The record has no subcharts, so those of `present`, if there is one, stand in.
std::shared_ptr<chart::Chart> chart_of(const release::StoredChart& stored, const chart::Chart* present);

// The revision's objects, each with its witness. Unset, with nothing rendered, if the revision has a memory or no
// object that differs from `desired` has a mask.
std::optional<manifest::StoredObjects> with_witnesses(const Situation& situation, const installed::Revision& revision,
                                                      const manifest::Objects& desired);

}  // namespace chartplan::planner
