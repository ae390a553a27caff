// Charts merge a hook's annotations with the user's. If those are unknown, so is the whole map, and nothing in the
// object says that it is a hook.
#pragma once

#include <functional>
#include <vector>

#include "core/manifest/object.h"
#include "core/render/cluster_use.h"

namespace chartplan::explore {

// The objects that these files make of these values.
using ObjectsOf = std::function<std::vector<manifest::Object>(const Value& values, const render::FileSet& files)>;

// Takes an object with unknown annotations for a hook if it is one where the unknowns in them are empty.
void find_hidden_hooks(std::vector<manifest::Object>& objects, const Value& values, const ObjectsOf& objects_of);

}  // namespace chartplan::explore
