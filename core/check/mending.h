// A dry run sees the cluster as it is now. By the time Helm gets to an object, earlier steps of the same run may have
// removed the cause of a refusal, which is then no longer certain.
#pragma once

#include <span>
#include <string_view>

#include "core/check/admission.h"
#include "core/check/steps.h"
#include "core/release/write.h"

namespace chartplan::check {

// Each gives the first such step, or null.

// A hook that runs a program, which may do anything.
const Step* running_hook_among(std::span<const Step> earlier);

// One that changes an object which the server's message names: outright, or by its kind if the refused one refers to
// it.
const Step* step_named_in(std::string_view message, const Step& refused, std::span<const Step> earlier);

// One that may give more rights to the user that the server's message names.
const Step* step_that_may_empower(std::string_view message, std::span<const Step> earlier);

const Step* step_that_may_mend(const release::Refused& refusal, const Step& refused, std::span<const Step> earlier,
                               Admission& admission);

// Helm deletes what leaves the release before it runs the last hooks.
const plan::DraftChange* deletion_that_may_mend(const release::Refused& refusal, const Step& refused,
                                                std::span<const plan::DraftChange> changes);

}  // namespace chartplan::check
