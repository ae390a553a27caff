#include "core/apply/apply.h"

#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/plan.h"
#include "capi/request/content.h"
#include "capi/request/release.h"
#include "capi/request/schema_tables.h"
#include "core/apply/mask.h"
#include "core/plan/json.h"

namespace chartplan::capi {
namespace {

apply::Listener listener_for(const chartplan_options& options, const std::string& release_name) {
  return {.progress =
              [&options, name = as_c_text(release_name)](std::string_view stage, bool is_done) {
                if (options.progress) options.progress(as_c_text(stage).c_str(), name.c_str(), is_done ? 1U : 0U, 1U);
              },
          .final_plan =
              [&options](const plan::Plan& plan) {
                if (options.final_plan) options.final_plan(plan::write_plan(plan).c_str());
              },
          .output =
              [&options](std::string_view line) {
                if (options.output) options.output(as_c_text(line).c_str());
              }};
}

chartplan_result apply_release(const chartplan_options& options, const chartplan_release& release,
                               const char* plan_json) {
  if (release.cluster == nullptr || !release.cluster->connection) {
    throw Error(ErrorCode::invalid_request, "an apply needs a cluster, and it must not be unknown",
                {.field = "cluster"});
  }
  std::optional<plan::Plan> planned;
  if (plan_json != nullptr) planned = read_stored_plan(plan_json);
  const std::unique_ptr<release::Cluster> view = view_of(release.cluster);
  const planner::Request request = read_plan_request(release, view.get());
  const apply::Applied applied = apply::apply(request, planned ? &*planned : nullptr, *release.cluster->connection,
                                              listener_for(options, request.inputs.release.name));

  const Budget uncancellable(Budget::limits());  // it is done, and the caller must hear that
  return {.json = result_json({{"plan", plan::write_plan(applied.plan)},
                               {"revision", applied.revision > 0 ? Value::of_int(applied.revision) : Value()},
                               {"notes", applied.plan.notes.plain().string_or(sensitive_label)}}),
          .has_changes = applied.plan.has_changes()};
}

chartplan_result mask_text(const char* json) {
  Fields request = Fields::of_request(json, "request", schema::mask);
  const Field text = request["text"];
  const Field secrets = request["secrets"];
  request.refuse_others();

  apply::Mask mask;
  for (const Field& secret : secrets.items()) mask.add(read_content(secret));
  return {.json = result_json({}), .output = mask.strike_from(read_content(text))};
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_apply(const chartplan_context* context, const chartplan_release* release, const char* plan,
                                 chartplan_result** result) {
  return capi::call(context, nullptr, result, "result",
                    [&] { return capi::apply_release(context->options, *capi::required(release, "release"), plan); });
}

chartplan_error* chartplan_mask(const chartplan_context* context, const char* request, chartplan_result** result) {
  return capi::call(context, nullptr, result, "result", [&] { return capi::mask_text(request); });
}
