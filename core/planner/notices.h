// What a plan has to say besides its changes: warnings, blockers, and the assumptions that the planner itself makes.
#pragma once

#include <set>
#include <span>
#include "core/manifest/object.h"
#include "core/plan/plan.h"
#include "core/planner/situation.h"

namespace chartplan::planner {

// To a draft that is otherwise finished. `desired` is what it was made from, and `rotated_hooks` have a rotated value.
void add_notices(const Situation& situation, const manifest::Objects& desired,
                 const std::set<manifest::ObjectKey>& rotated_hooks, plan::Draft& draft);

// `draws` are those that the release will have.
void add_expiry_warnings(const Situation& situation, std::span<const memory::RememberedDraw> draws, plan::Draft& draft);

}  // namespace chartplan::planner
