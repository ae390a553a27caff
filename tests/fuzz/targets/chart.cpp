// The one template of a chart, planned with unknown and secret values. This reaches the YAML with holes in it.
#include "core/chart/load.h"
#include "core/plan/json.h"
#include "core/planner/planner.h"
#include "tests/fuzz/marked_values.h"

void chartplan::fuzz::try_input(std::string_view input) {
  planner::Request request;
  request.inputs.chart = chart::load_files(
      {{"Chart.yaml", "apiVersion: v2\nname: demo\nversion: 1.0.0\n"}, {"templates/t.yaml", std::string(input)}});
  request.inputs.values = marked_values();
  request.inputs.release.name = "web";
  request.against = planner::PreviousManifests{"{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}"};
  std::string json;
  require_discretion(input, attempt([&] { json = plan::write_plan(planner::make_plan(request)); }));
  require_discretion(input, json);
}
