// All that Helm does before the first template runs: it checks the request, settles the dependencies, coalesces and
// validates the values, and builds the objects that templates see.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/notice.h"
#include "core/chart/effective.h"
#include "core/render/inputs.h"
#include "core/value/value.h"

namespace chartplan::render {

struct TemplateFile {
  std::string path;         // the template's name, such as "app/charts/db/templates/service.yaml"
  Value text;               // a plain string
  Value dot;                // one map for all the files of a chart, so each sees what earlier ones wrote
  bool is_partial = false;  // parsed, and never executed
  bool is_notes = false;    // any NOTES.txt: executed, and no manifest
  std::string base_path;    // the chart's templates folder
  const chart::Chart* chart;
};

// Its maps are fresh, so templates may write to them.
struct Stage {
  std::vector<TemplateFile> files;  // in the order in which Helm parses and executes them
  std::vector<chart::CrdFile> crds;
  Notices warnings;
  std::string notes_path;  // of the one NOTES.txt that the release keeps, whether or not there is such a file
  Value values;            // the root chart's .Values: the effective values, until a template writes to them
};

// Says whether a hole that enables a subchart is true. A planner prepares once for each answer.
using Decide = std::function<bool(const Value& hole)>;

Stage prepare(const Inputs& inputs, const Decide& decide = {});

// Sets .Template in the file's dot. Call it just before executing the file.
void enter(const TemplateFile& file);

}  // namespace chartplan::render
