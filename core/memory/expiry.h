// Nothing is rotated unasked, so a plan tells of the remembered certificates that need it.
#pragma once

#include <cstdint>
#include <span>

#include "core/base/notice.h"
#include "core/memory/memory.h"

namespace chartplan::memory {

// Those that are in an object, and end within 30 days of `now`, which is in seconds since 1970.
Notices expiry_warnings(std::span<const RememberedDraw> draws, std::int64_t now);

}  // namespace chartplan::memory
