// An unknown whose path is misspelt leaves the real value unset, and the chart then fails for want of that.
#pragma once

#include "core/base/error.h"
#include "core/render/inputs.h"

namespace chartplan::explain {

// A chart's failure, with a line for each unknown whose key is a slip for one of the chart's defaults.
Error with_misspelt_unknowns(const Error& error, const render::Inputs& inputs);

}  // namespace chartplan::explain
