// The values that some template files may read.
#pragma once

#include <vector>

#include "core/chart/values/path.h"
#include "core/render/cluster_use.h"
#include "core/render/inputs.h"

namespace chartplan::usage {

// Paths to scalars and empty collections in `effective`, the chart's .Values, and to what the files ask for and nothing
// sets. Null stands for all files.
std::vector<chart::Path> values_read_by(const render::Inputs& inputs, const render::FileSet* files,
                                        const Value& effective);

}  // namespace chartplan::usage
