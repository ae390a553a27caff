// One execution of a chart whose inputs are all known.
#pragma once

#include <string>
#include <vector>

#include "core/base/notice.h"
#include "core/render/depth.h"
#include "core/render/documents.h"
#include "core/render/draws.h"
#include "core/render/inputs.h"
#include "core/value/value.h"

namespace chartplan::render {

struct Output {
  std::vector<Document> manifests;  // in install order
  std::vector<Document> hooks;      // in Helm's order
  std::vector<Document> crds;       // the files of crds/, whole and not parsed
  Value notes;                      // a string
  Notices warnings;
};

Output render(const Inputs& inputs, Draws& draws, Depth depth = Depth::whole);

}  // namespace chartplan::render
