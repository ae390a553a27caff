// What the first screen has to say, before it is cut to fit.
#pragma once

#include <string>
#include <vector>

#include "core/plan/plan.h"
#include "core/report/bodies.h"
#include "core/report/outline.h"

namespace chartplan::report {

// Points that belong together, such as the risks of one code. Cutting leaves a line to each run for as long as it can.
struct Run {
  std::vector<Point> points;
  std::vector<Objects> objects = {};  // what each point is about, where that is known
};

// Notices by their code, in the order in which the codes first appear. With `folds`, those that differ only in their
// subject make one point.
std::vector<Run> runs_of(const Notices& notices, Symbol symbol, const plan::Plan& plan, bool folds);

// The images that change, come or go, each once.
std::vector<Point> image_points(const plan::Plan& plan);

// The user's values that changed.
std::vector<Point> value_points(const plan::Plan& plan, bool folds);

// The objects by what happens to them. The details have each, so these name only the first few.
std::vector<Point> object_points(const plan::Plan& plan, const Bodies& bodies);

}  // namespace chartplan::report
