// Which remembered value belongs to which call.
//
// A value belongs to its place, and in a field that several share, to its subject or to the word before it. Where in
// the chart the call stands does not count. A value goes elsewhere only if its own place is gone and it can be nobody
// else's. In doubt it goes nowhere.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/memory/fields.h"
#include "core/memory/memory.h"
#include "core/memory/purpose.h"

namespace chartplan::memory {

// What the user has changed since the deployed revision. It tells a chart that renames a field from values that name
// another person.
struct Edits {
  bool has_other_chart = false;
  bool has_other_values = false;  // apart from those that only rename the release's objects
  std::set<std::string> texts;    // the keys and scalars of the values that came, went or changed
};

struct Setting {
  const Fields& before;
  const Fields& after;
  const Edits& edits;
  const std::set<Place>& settled;  // where the draws land that were matched earlier
};

struct Match {
  std::size_t call;
  std::size_t draw;
};

// Each call and each draw is in one match at most, and the two have the same function and arguments. It takes time in
// proportion to their landings.
std::vector<Match> match(std::span<const Call> calls, std::span<const RememberedDraw* const> draws,
                         const Setting& setting);

}  // namespace chartplan::memory
