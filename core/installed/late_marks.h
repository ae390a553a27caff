// A request's marks hold for the old side too, though that may have been applied without them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/installed/revision.h"
#include "core/manifest/old_secrets.h"
#include "core/render/inputs.h"
#include "core/value/pointer.h"

namespace chartplan::installed {

// Where the request's marks fall in a revision's values and in its root chart's defaults.
Pointers marked_pointers(const render::Inputs& inputs, const Value& values, const Value& defaults);

// Null unless the request marks a value of the revision that its memory does not have as sensitive.
std::shared_ptr<const manifest::Suspects> suspects_in(const Revision& revision, const render::Inputs& inputs);

// For plain manifests, whose values are not known. Null unless the request marks something.
std::shared_ptr<const manifest::Suspects> suspects_in_manifests(const render::Inputs& inputs);

// The request's sensitive paths at which the revision has a value.
std::vector<std::string> paths_found_in(const Revision& revision, const render::Inputs& inputs);

}  // namespace chartplan::installed
