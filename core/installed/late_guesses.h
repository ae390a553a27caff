// A request that guesses at secrets does so on the old side too, though that may have been applied without guessing.
#pragma once

#include "core/installed/revision.h"
#include "core/render/inputs.h"

namespace chartplan::installed {

// Has the revision's objects mask what is guessed in its values, unless its memory covers that.
void mark_guesses(Revision& revision, const render::Inputs& inputs);

// For plain manifests, whose values are not known: what is guessed in the objects themselves and in the request.
void mark_guesses_in_manifests(Revision& revision, const render::Inputs& inputs);

}  // namespace chartplan::installed
