// --reuse-values and its kin: carries the deployed revision's values over into a request.
#pragma once

#include <cstdint>
#include <memory>

#include "core/installed/revision.h"
#include "core/render/inputs.h"

namespace chartplan::installed {

// What becomes of the installed release's values, as under the flags of `helm upgrade`.
enum class OldValues : std::uint8_t { reuse_if_none_given, reset, reuse, reset_then_reuse };

// As Helm does unless told otherwise.
bool reuses_for_want_of_values(OldValues policy, const Value& given);

// Returns whether it carried any over.
bool carry_old_values(OldValues policy, const Revision& deployed, render::Inputs& inputs);

// For a cluster that is not known yet, whose release may have any values. It takes an explicit request to reuse them.
void carry_unknown_values(OldValues policy, render::Inputs& inputs);

// The same chart with other default values.
std::shared_ptr<const chart::Chart> with_defaults(const chart::Chart& chart, const Value& defaults);

// The user's values. Those that memory does not vouch for are sensitive.
Value marked_values(const Revision& revision);

}  // namespace chartplan::installed
