// One execution of a chart whose inputs are all known.
#pragma once

#include <string>
#include <vector>

#include "core/render/draws.h"
#include "core/render/inputs.h"
#include "core/value/value.h"

namespace chartplan::render {

// One YAML document of the output.
struct Manifest {
  std::string source;  // as in "# Source:"
  Value text;          // as Helm stores it: a string, in which secrets are still marked
  Value object;        // the text parsed, marks included; nil if it holds only comments
};

struct Output {
  std::vector<Manifest> manifests;  // in install order
  std::vector<Manifest> hooks;      // in Helm's order
  std::vector<Manifest> crds;       // the files of crds/, whole and not parsed
  Value notes;                      // a string
  std::vector<std::string> warnings;
};

Output render(const Inputs& inputs, Draws& draws);

}  // namespace chartplan::render
