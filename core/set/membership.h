// Which installed releases belong to a set. An apply labels each revision that it makes with the set's badge. The files
// give a set no name that lasts, so its badge is the one that its releases already wear.
#pragma once

#include <string>
#include <string_view>

#include "core/base/notice.h"
#include "core/set/options.h"
#include "core/set/release_set.h"
#include "core/set/sites.h"

namespace chartplan::set {

inline constexpr std::string_view badge_label = "chartplan.io/set";

struct Membership {
  std::string badge;
  Notices departures;  // a warning for each release that wears it and is not in the files
};

Membership membership_of(const ReleaseSet& set, const Options& options, const Sites& sites);

// `target` has its namespace.
Notice departure_of(const Target& target);

}  // namespace chartplan::set
