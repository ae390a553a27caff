// The user's values that no template reads, whichever way its branches go.
#pragma once

#include <string>
#include <vector>

#include "core/chart/values/path.h"
#include "core/render/inputs.h"

namespace chartplan::usage {

struct Unread {
  chart::Path path;          // to the outermost key that nothing reads
  chart::Path meant = {};    // the nearest name that the chart knows, if any is near
  bool is_misspelt = false;  // that name is beside it
};

// In the order of their paths. It does not look into lists. This is what the text of the templates says: only a render
// proves that a value has no effect.
std::vector<Unread> find_unread(const render::Inputs& inputs);

// The paths to the scalars, lists and empty maps in `value`, which stands at `path`.
std::vector<chart::Path> leaves_of(const Value& value, const chart::Path& path);

}  // namespace chartplan::usage
