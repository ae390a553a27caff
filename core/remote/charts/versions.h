// Choosing among the versions of a chart, as Helm does.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/remote/charts/source.h"

namespace chartplan::remote::charts {

// False if either is malformed.
bool is_within(std::string_view version, std::string_view range);

// A version that is spelled exactly as wanted, or else the newest within the range. Throws `not_found`, listing the
// nearest ones, or `invalid_request` for a malformed range. `chart` names it in errors.
std::size_t choose_version(std::span<const std::string> versions, const Wanted& wanted, const std::string& chart);

[[noreturn]] void refuse_missing_version(std::span<const std::string> versions, const std::string& range,
                                         const std::string& chart);

// Whether the plan's chart, which has that version, is one that the request could mean. If it is not, the request is
// followed, and resolve() reports the difference.
bool follows_plan(const Wanted& wanted, std::string_view planned_version);

// Who asked for `digest`, for check_digest().
std::string_view who_pinned(const Wanted& wanted, std::string_view digest);

}  // namespace chartplan::remote::charts
