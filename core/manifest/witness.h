// Tells what is public in an object that plain Helm applied, by a second render of the chart that made it.
//
// That render has its marks, so what it shows is made of public inputs alone. Where it gives the stored bytes, showing
// those tells nothing more, however much its chart or its inputs may differ from the real ones.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "core/value/value.h"

namespace chartplan::manifest {

struct Witness {
  Value object = {};  // canonical, with holes and secrets; nil if the render did not give this one
  std::shared_ptr<const std::set<std::string>> secret_texts;  // not null; no value that holds one is shown
  bool shows_unproven = false;  // what the render does not give is shown too, unless it has a secret there
};

// Marks each value of `object` that the witness does not let show. Marks that are there stay.
Value mark_unwitnessed(const Value& object, const Witness& witness);

// Of one object that was marked in two ways, each of which is safe: what either shows.
Value shown_by_either(const Value& first, const Value& second);

}  // namespace chartplan::manifest
