#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/request/content.h"
#include "capi/request/fields.h"
#include "capi/request/schema_tables.h"
#include "capi/request/source.h"
#include "core/base/worker.h"
#include "core/chart/load.h"
#include "core/plan/json.h"

namespace chartplan::capi {
namespace {

chart::MemoryFile read_chart_file(Fields& file) {
  return {.path = file["path"].required().string(), .content = read_content(file)};
}

chartplan_chart load_chart(const char* json, const chartplan_options& options) {
  Fields source = Fields::of_request(json, "source", schema::chart_source);
  remote::charts::Source located = read_source(source, options);
  const Field files = source["files"];
  located.links =
      source["links"].choice<chart::Links>({{"inside", chart::Links::inside}, {"anywhere", chart::Links::anywhere}});
  source.refuse_others();
  if (int{source["path"].is_set()} + int{source["reference"].is_set()} + int{files.is_set()} != 1) {
    source.object().refuse("needs exactly one of a path, a reference and files");
  }
  if (files.is_set() && located.verify)
    source["verify"].refuse("needs an archive, since loose files have no signature");
  if (files.is_set()) return {.chart = chart::load_files(read_each(files, read_chart_file))};
  const remote::charts::Loaded loaded = remote::charts::load(located);
  return {.chart = loaded.chart,
          .origin = {.reference = loaded.reference,
                     .digest = loaded.digest,
                     .signer = {loaded.signer.name, loaded.signer.fingerprint}}};
}

chartplan_result describe_chart(const chartplan_chart& loaded) {
  const Value origin = Value::of_map({{"reference", loaded.origin.reference},
                                      {"digest", loaded.origin.digest},
                                      {"signer", plan::write_signer(loaded.origin.signer)}});
  return {.json = result_json({{"metadata", chart::to_document(loaded.chart->metadata)},
                               {"digest", "sha256:" + loaded.chart->digest()},
                               {"origin", origin}})};
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_chart_load(const chartplan_context* context, const char* source,
                                      const chartplan_control* control, chartplan_chart** chart) {
  return capi::call(context, control, chart, "chart",
                    [&] { return capi::load_chart(source, capi::with_control(context, control).options); });
}

chartplan_error* chartplan_chart_load_archive(const chartplan_context* context, const void* archive, size_t size,
                                              const chartplan_control* control, chartplan_chart** chart) {
  return capi::call(context, control, chart, "chart", [&] {
    const std::string_view bytes(static_cast<const char*>(capi::required(archive, "archive")), size);
    return chartplan_chart{.chart = chartplan::chart::load_archive(bytes, "archive")};
  });
}

chartplan_error* chartplan_chart_describe(const chartplan_context* context, const chartplan_chart* chart,
                                          chartplan_result** result) {
  return capi::call(context, nullptr, result, "result",
                    [&] { return capi::describe_chart(*capi::required(chart, "chart")); });
}

void chartplan_chart_free(chartplan_chart* chart) {
  std::unique_ptr<chartplan_chart> owned(chart);
  if (!owned || owned->chart->subcharts.empty()) return;
  // Subcharts are freed recursively, which the caller's stack may have no room for. If no thread starts, it has to do.
  chartplan_error_free(capi::guarded([&] { const chartplan::Worker worker(owned->nesting, [&] { owned.reset(); }); }));
}
