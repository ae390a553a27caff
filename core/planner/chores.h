// What a plan will ask of its chart alone, besides the templates: see render::Lookahead.
#pragma once

#include <vector>

#include "core/render/lookahead.h"

namespace chartplan::planner {

std::vector<render::Lookahead::Chore> chores_for(const chart::Chart& root);

}  // namespace chartplan::planner
