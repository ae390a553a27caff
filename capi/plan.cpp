#include "capi/plan.h"

#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/request/release.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/explain/misspelt_unknowns.h"
#include "core/plan/json.h"
#include "core/planner/planner.h"
#include "core/release/stored_json.h"
#include "core/resolve/resolve.h"

namespace chartplan::capi {
namespace {

chartplan_result plan_release(const chartplan_release& release) {
  const std::unique_ptr<release::Cluster> view = view_of(release.cluster);
  return plan_for(read_plan_request(release, view.get()));
}

Value resolved_documents(const std::vector<release::Document>& documents) {
  return release::list_of(documents, [](const release::Document& document) {
    return content_of(document.text, {{"source", document.source}});
  });
}

Value describe_instructions(const resolve::Instructions& instructions) {
  return Value::of_map({{"command", name_of(instructions.command)},
                        {"server_side", instructions.server_side},
                        {"force_conflicts", instructions.force_conflicts},
                        {"force_replace", instructions.force_replace}});
}

chartplan_result resolve_release(const chartplan_release& release, const char* plan_json) {
  std::optional<plan::Plan> planned;
  if (plan_json != nullptr) planned = read_stored_plan(plan_json);
  const std::unique_ptr<release::Cluster> view = view_of(release.cluster);
  const resolve::Resolution resolution =
      resolve::resolve(read_plan_request(release, view.get()), planned ? &*planned : nullptr);

  const release::Contents& contents = resolution.contents;
  return {.json = result_json({{"plan", plan::write_plan(resolution.plan)},
                               {"instructions", describe_instructions(resolution.instructions)},
                               {"values", resolution.values},
                               {"state", resolution.state},
                               {"secrets", release::list_of(resolution.secrets,
                                                            [](const std::string& text) { return content_of(text); })},
                               {"memory", resolution.memory},
                               {"manifests", resolved_documents(contents.manifests)},
                               {"hooks", resolved_documents(contents.hooks)},
                               {"crds", resolved_documents(contents.crds)},
                               {"notes", content_of(contents.notes)}}),
          .output = resolution.chart.files.empty() ? "" : resolution.chart.archive(),
          .has_changes = resolution.plan.has_changes()};
}

std::string_view text_of_plan(const char* json) {
  const std::string_view text = required(json, "plan");
  if (!utf8::is_valid(text)) throw Error(ErrorCode::invalid_request, "is not valid UTF-8", {.field = "plan"});
  return text;
}

}  // namespace

plan::Plan read_stored_plan(const char* json) {
  if (read_stored_set_plan(json))
    throw Error(ErrorCode::invalid_request, "this one is for a helmfile's releases, and not for one release",
                {.field = "plan"})
        .advising(Remedy::apply_as_set);
  try {
    return plan::read_plan(json);
  } catch (const Error& error) {
    const bool may_be_a_report = error.code() == ErrorCode::invalid_request && !trim_space(json).starts_with('{');
    throw error.advising(may_be_a_report ? Remedy::save_as_json : Remedy::none);
  }
}

std::optional<set::SetPlan> read_stored_set_plan(const char* json) { return set::read_set_plan(text_of_plan(json)); }

chartplan_result plan_for(const planner::Request& request) {
  try {
    return result_of(planner::make_plan(request));
  } catch (const Error& error) {
    throw explain::with_misspelt_unknowns(error, request.inputs);
  }
}

chartplan_result result_of(const plan::Plan& plan) {
  return {.json = plan::write_plan(plan), .has_changes = plan.has_changes()};
}

}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_plan(const chartplan_context* context, const chartplan_release* release,
                                const chartplan_control* control, chartplan_result** result) {
  return capi::call(context, control, result, "result",
                    [&] { return capi::plan_release(*capi::required(release, "release")); });
}

chartplan_error* chartplan_resolve(const chartplan_context* context, const chartplan_release* release, const char* plan,
                                   const chartplan_control* control, chartplan_result** result) {
  return capi::call(context, control, result, "result",
                    [&] { return capi::resolve_release(*capi::required(release, "release"), plan); });
}
