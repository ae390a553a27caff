// Writes that would each succeed alone, so that no dry run tells that the second fails.
#pragma once

#include <span>

#include "core/check/judgement.h"
#include "core/check/steps.h"

namespace chartplan::check {

// Objects that Helm would create twice.
void note_second_creations(const outcome::Run& helm, std::span<const Step> steps, plan::Draft& draft);

// Services that ask for the same node port. With a judgement for each step.
void note_shared_node_ports(std::span<const Step> steps, std::span<const Judgement> judgements, plan::Draft& draft);

}  // namespace chartplan::check
