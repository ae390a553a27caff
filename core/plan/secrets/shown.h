// A value as a plan holds it: with its marks, and without anything that a secret could be learnt from.
// A fresh plan and one that was read back both get their values from restore(), so they report alike.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/plan/plan.h"
#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan::plan {

struct Shown {
  struct Field {
    Marks marks;
    std::vector<Source> waits_for;
  };

  Value plain;                          // as from manifest::redact()
  std::map<std::string, Field> fields;  // by pointer
};

Shown show(const Value& value);
Value restore(const Shown& shown);

// Takes the content of every secret out of a plan.
void scrub(Plan& plan);

}  // namespace chartplan::plan
