// Which remembered value belongs to which call, where calls are alike but for their order.
//
// A chart that loops over users draws one password for each. If a user is removed, the order alone would hand that
// password to the next. So among such calls, a value follows the field that it was in, or, where that is
// shared or in a list, the user that the loop was at.
#pragma once

#include <map>

#include "core/memory/landing.h"
#include "core/memory/memory.h"

namespace chartplan::memory {

using Remembered = std::map<render::DrawId, RememberedDraw>;

// Gives the remembered draws the ordinals of the calls that they now belong to. Returns whether any changed.
bool follow_landings(Remembered& remembered, const render::DrawTable& calls, const manifest::Objects& objects,
                     const Landings& landings);

}  // namespace chartplan::memory
