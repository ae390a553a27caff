// How far an earlier apply of the same plan has come with one release. Each revision that an apply makes is stamped
// with its plan and its own number, since Helm hands a label on to the revisions after it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/plan/plan.h"
#include "core/set/sites.h"

namespace chartplan::set {

inline constexpr std::string_view stamp_label = "chartplan.io/plan";

std::string stamp_of(const plan::Plan& planned, int revision);

enum class Standing : std::uint8_t {
  untouched,  // or someone else has changed it, which makes the plan stale
  tried,      // all that has happened since the plan is that applying it failed
  done,
};

Standing standing_of(const plan::Plan& planned, const Site& site, bool rolls_back_on_failure);

// For a release that was tried: the plan, with what the failed attempts have changed taken from one that is made `now`.
// What is to be installed is still held to the first.
plan::Plan for_another_attempt(plan::Plan planned, const plan::Plan& now);

}  // namespace chartplan::set
