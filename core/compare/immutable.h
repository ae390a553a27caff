// Which of an object's changed fields the API server will not let change.
#pragma once

#include <span>

#include "core/plan/plan.h"
#include "core/release/write.h"

namespace chartplan::compare {

// By the causes of a refusal.
void flag_immutable(std::span<const release::Cause> causes, plan::DraftChange& change);

// By the two manifests alone.
void flag_immutable(plan::DraftChange& change);

// As far as either manifest has the field, and may show it.
manifest::Path path_of(const release::Cause& cause, const Value& before, const Value& after);

}  // namespace chartplan::compare
