// Nothing is rotated unasked, so a plan tells of the remembered certificates that need it.
#pragma once

#include <cstdint>
#include <span>

#include "core/base/notice.h"
#include "core/memory/memory.h"
#include "core/plan/plan.h"

namespace chartplan::memory {

// Those that are in an object, and end within 30 days of `now`, which is in seconds since 1970. Rotation is no
// remedy for one that is `generated` by this very apply.
Notices expiry_warnings(std::span<const RememberedDraw> draws, std::span<const plan::Generated> generated,
                        std::int64_t now);

}  // namespace chartplan::memory
