// What matters most in a plan, cut to fit one screen.
#pragma once

#include <vector>

#include "core/plan/plan.h"
#include "core/report/bodies.h"
#include "core/report/outline.h"

namespace chartplan::report {

// Of text, with the heading and the last line.
constexpr std::size_t screen_lines = 40;

struct FirstScreen {
  std::vector<Section> sections;
  std::vector<Section> overflow;  // each point that those do not have word for word
};

// Every code among the blockers and the risks has a line.
FirstScreen first_screen_of(const plan::Plan& plan, const Bodies& bodies, const Wording& wording);

}  // namespace chartplan::report
