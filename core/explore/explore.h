// Renders a chart whose inputs may be unknown, down every branch that they can take, and joins the results.
// What comes out as known holds for every filling of the holes that keeps the assumptions.
#pragma once

#include <string>
#include <vector>

#include "core/base/notice.h"
#include "core/chart/effective.h"
#include "core/manifest/object.h"
#include "core/render/cluster_use.h"
#include "core/render/draws.h"
#include "core/render/inputs.h"
#include "core/value/assumption.h"
#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan::explore {

using manifest::Object;

struct Exploration {
  std::vector<Object> objects;  // in install order, hooks among them; not yet canonical
  std::vector<Object> crds;     // the objects in crds/
  Value notes;                  // a string of any kind
  bool complete = true;         // false if objects may appear that are not listed
  std::vector<Assumption> assumptions;
  Notices warnings;
  manifest::PlainTexts texts;
};

// With `only`, no other file is executed, so what those would write to shared maps is missing.
Exploration explore(const render::Inputs& inputs, render::Draws& draws, const render::FileSet* only = nullptr);

// The objects in these files of crds/, which are parsed once for each loaded chart.
std::vector<Object> parse_crds(const std::vector<chart::CrdFile>& files);

}  // namespace chartplan::explore
