// A request at the C ABI: a letter that picks the function, then its JSON.
#include <chartplan.h>

#include "core/base/strings.h"
#include "tests/fuzz/target.h"

namespace chartplan::fuzz {
namespace {

constexpr const char* options = R"({"limits": {"nesting": 150, "steps": 15000, "string_bytes": 100000,
  "collection_items": 5000, "alias_bytes": 100000, "branch_runs": 8}})";
constexpr const char* source = R"({"files": [
  {"path": "Chart.yaml", "text": "{apiVersion: v2, name: demo, version: 1.0.0}"},
  {"path": "templates/t.yaml",
   "text": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n{{ toYaml .Values | indent 2 }}"}]})";

struct Handles {
  Handles() {
    require(chartplan_context_new(options, &context) == nullptr, "the context is made");
    require(chartplan_chart_load(context, source, nullptr, &chart) == nullptr, "the chart loads");
  }
  ~Handles() {
    chartplan_chart_free(chart);
    chartplan_context_free(context);
  }

  chartplan_context* context = nullptr;
  chartplan_chart* chart = nullptr;
};

chartplan_error* call(char letter, const char* json, chartplan_result** result) {
  static const Handles handles;
  const chartplan_context* context = handles.context;
  const chartplan_release release{.request = json, .chart = handles.chart};
  switch (letter) {
    case 't': return chartplan_render(context, &release, nullptr, result);
    case 'p': return chartplan_plan(context, &release, nullptr, result);
    case 'r': return chartplan_resolve(context, &release, nullptr, nullptr, result);
    case 'c': return chartplan_canonicalize(context, json, nullptr, result);
    case 'd': return chartplan_diff(context, json, nullptr, result);
    case 'm': return chartplan_format(context, json, R"({"format": "markdown"})", result);
    default: return chartplan_format(context, json, nullptr, result);
  }
}

// The fields that name a file all have that word in their names, though perhaps with its letters escaped.
bool may_name_a_file(std::string_view input) { return contains(input, "file") || contains(input, "\\u006"); }

}  // namespace

void try_input(std::string_view input) {
  if (input.empty() || (contains("tprcd", input.substr(0, 1)) && may_name_a_file(input))) return;
  chartplan_result* result = nullptr;
  chartplan_error* error = call(input[0], std::string(input.substr(1)).c_str(), &result);
  require((error == nullptr) != (result == nullptr), "a call gives a result or an error");
  require(std::string_view(chartplan_error_code(error)) != "internal", chartplan_error_message(error));
  chartplan_error_free(error);
  chartplan_result_free(result);
}

}  // namespace chartplan::fuzz
