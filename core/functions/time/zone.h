// Named time zones, from the system's zone database. The zone of this machine is never read: "Local" is UTC.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/functions/time/calendar.h"

namespace chartplan::functions {

// UTC for a name that the database does not have, as in Helm. Throws `file` if there is no database to ask.
Zone zone_at(std::string_view name, std::int64_t seconds);

// From a TZif file of version 2 or later (RFC 8536). Nothing if it is not one.
std::optional<Zone> zone_in_tzif(std::string_view file, std::int64_t seconds);

// From a POSIX rule such as "CET-1CEST,M3.5.0,M10.5.0/3". Nothing if it is not one.
std::optional<Zone> zone_by_rule(std::string_view rule, std::int64_t seconds);

}  // namespace chartplan::functions
