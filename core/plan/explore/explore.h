// Renders a chart whose inputs may be unknown, down every branch that they can take, and joins the results.
// What comes out as known holds for every filling of the holes that keeps the assumptions.
#pragma once

#include <string>
#include <vector>

#include "core/render/draws.h"
#include "core/render/inputs.h"
#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan::plan {

struct Rendered {
  std::string source;  // the template file
  // A map, parsed from a document or an item of a List, and not yet canonical. Any part, the identity too, may be
  // unknown or sensitive. An unknown entry or list item may turn out absent. No map has unlisted or secret keys: it is
  // marked whole instead.
  Value object;
  bool is_hook = false;
  bool conditional = false;       // it may not be rendered at all
  std::vector<Source> waits_for;  // what decides whether it is
  std::string list_kind = {};     // if it is an item of a List, by whose kind Helm orders it
};

struct Assumption {
  std::string text;  // a sentence that is safe to print
  std::vector<Source> sources;

  auto operator<=>(const Assumption&) const = default;
};

struct Exploration {
  std::vector<Rendered> objects;  // in install order, hooks among them
  std::vector<Rendered> crds;     // the objects in crds/
  Value notes;                    // a string of any kind
  bool complete = true;           // false if objects may appear that are not listed
  std::vector<Assumption> assumptions;
  std::vector<std::string> warnings;
};

Exploration explore(const render::Inputs& inputs, render::Draws& draws);

}  // namespace chartplan::plan
