// Says which writes the API server did not judge though it was to, and what follows from the reason.
#pragma once

#include <span>

#include "core/check/judgement.h"
#include "core/check/steps.h"

namespace chartplan::check {

// With a judgement for each step. If the check is required, it throws `forbidden`, `invalid_request` or `bad_reply`
// where the credentials, the way to the cluster or the server stood in the way.
void note_unchecked(const Run& run, std::span<const Step> steps, std::span<const Judgement> judgements,
                    plan::Draft& draft);

}  // namespace chartplan::check
