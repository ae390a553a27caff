// What a chart and its values come to before any template runs, for callers that do not render. A subchart that an
// unknown may enable counts as enabled.
#pragma once

#include <vector>

#include "core/chart/effective.h"
#include "core/render/inputs.h"
#include "core/value/value.h"

namespace chartplan::render {

chart::Outline outlined(const Inputs& inputs);

// The chart's .Values.
Value effective_values(const Inputs& inputs);

std::vector<chart::CrdFile> crd_files(const Inputs& inputs);

}  // namespace chartplan::render
