// Finds and loads the helmfiles of one reading: those that the options name, and those that they name in turn.
#pragma once

#include <string>
#include <vector>

#include "core/helmfile/selection.h"
#include "core/helmfile/state.h"

namespace chartplan::helmfile {

struct Visited {
  State state;
  std::vector<Selector> selectors;
};

struct Visit {
  std::string entry;            // the file or folder where it began
  std::vector<Visited> states;  // in the order in which helmfile runs them: children before their parent
  bool is_whole = true;         // no child was passed over for its selectors
};

Visit visit(Reading& reading);

}  // namespace chartplan::helmfile
