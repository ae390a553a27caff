// Says which writes will fail, or may: with the object, the field, the reason and what to do.
#pragma once

#include <span>

#include "core/check/admission.h"
#include "core/check/judgement.h"
#include "core/check/steps.h"

namespace chartplan::check {

// With a judgement for each step. It also flags the fields that are immutable.
void note_refusals(const Run& run, const outcome::Run& helm, std::span<const Step> steps,
                   std::span<const Judgement> judgements, Admission& admission, plan::Draft& draft);

}  // namespace chartplan::check
