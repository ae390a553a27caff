#include "capi/request/set.h"
#include "core/base/remedy.h"

#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/plan.h"
#include "capi/request/schema_tables.h"
#include "core/release/stored_json.h"
#include "core/set/apply.h"
#include "core/set/compare.h"
#include "core/set/planning.h"
#include "core/set/render.h"

namespace chartplan::capi {
namespace {

set::Crew crew_of(const chartplan_context& context) {
  const chartplan_options& options = context.options;
  set::Listener listener;
  if (options.progress) {
    listener.progress = [&options](std::string_view stage, std::string_view subject, uint64_t done, uint64_t total) {
      options.progress(as_c_text(stage).c_str(), as_c_text(subject).c_str(), done, total);
    };
  }
  if (options.output) listener.output = [&options](std::string_view line) { options.output(as_c_text(line).c_str()); };
  return {batch_of(context), std::move(listener)};
}

std::span<const chartplan_set_cluster> span_of(const chartplan_set_cluster* clusters, size_t count) {
  return {count == 0 ? clusters : required(clusters, "clusters"), count};
}

Value describe_rendered(const set::Rendered& rendered) {
  const set::Release& release = *rendered.release;
  const auto as_file = [](const render::ListedFile& file) { return content_of(file.text, {{"path", file.path}}); };
  return Value::of_map({{"id", release.id},
                        {"name", release.target.name},
                        {"namespace", release.target.namespace_name},
                        {"kube_context", release.target.kube_context},
                        {"declared_in", release.file},
                        {"size", Value::of_int(static_cast<std::int64_t>(rendered.text.size()))},
                        {"files", release::list_of(rendered.files, as_file)}});
}

chartplan_result render_releases(const chartplan_context& context, const set::ReleaseSet& set, const char* json) {
  Fields request = Fields::of_optional_request(json, "request", schema::set_render);
  render::ListingOptions listing{.include_crds = request["include_crds"].boolean(),
                                 .skip_tests = request["skip_tests"].boolean(),
                                 .show_only = request["show_only"].strings()};
  const bool list_files = request["list_files"].boolean();
  set::Options options;
  read_set_options(request, options);
  listing.no_hooks = options.common.no_hooks;

  set::Crew crew = crew_of(context);
  const std::vector<set::Rendered> all = set::render_set(set, options, listing, list_files, crew);
  std::vector<std::string> warnings;
  for (const Notice& warning : set.warnings) warnings.push_back(context.wording.message_of(warning));
  std::string output;
  for (const set::Rendered& rendered : all) {
    append(output, rendered.text, '\n');
    for (const Notice& warning : rendered.warnings)
      warnings.push_back(concat(rendered.release->id, ": ", context.wording.message_of(warning)));
  }
  const Budget budget(set::limits_for_all(), Budget::cancellation());
  return {.json = result_json(
              {{"releases", release::list_of(all, describe_rendered)}, {"warnings", release::list_of(warnings)}}),
          .output = std::move(output)};
}

chartplan_result result_of_set(const set::SetPlan& plan) {
  return {.json = set::write_set_plan(plan), .has_changes = plan.has_changes()};
}

chartplan_result plan_set_releases(const chartplan_context& context, const set::ReleaseSet& set, SetRequest request) {
  request.options().is_for_plan = true;
  set::Crew crew = crew_of(context);
  return result_of_set(set::plan_set(set, request.options(), request.connect(), crew));
}

chartplan_result compare_releases(const chartplan_context& context, const set::ReleaseSet& base,
                                  const set::ReleaseSet& head, SetRequest request) {
  if (request.connect())
    throw Error(ErrorCode::invalid_request, "must be left out, since a comparison reads no cluster",
                {.field = "cluster_settings"});
  request.options().is_for_plan = true;
  set::Crew crew = crew_of(context);
  return result_of_set(set::compare_sets(base, head, request.options(), crew));
}

chartplan_result apply_releases(const chartplan_context& context, const set::ReleaseSet& set, SetRequest request,
                                const char* plan_json) {
  const std::optional<set::SetPlan> planned = plan_json != nullptr ? read_stored_set_plan(plan_json) : std::nullopt;
  if (plan_json != nullptr && !planned) {
    read_stored_plan(plan_json);
    throw Error(ErrorCode::invalid_request, "is the plan of one release, and not of a helmfile", {.field = "plan"})
        .advising(Remedy::apply_as_release);
  }
  const auto announce = [&](const set::SetPlan& plan) {
    if (const auto& final_plan = context.options.final_plan) final_plan(set::write_set_plan(plan).c_str());
  };
  set::Crew crew = crew_of(context);
  const set::Applied applied =
      set::apply_set(set, request.options(), request.connect(), planned ? &*planned : nullptr, announce, crew);

  const Budget uncancellable(set::limits_for_all());  // it is done, and the caller must hear that
  std::vector<Value> releases;
  for (const set::PlannedRelease& release : applied.plan.releases) {
    const int revision = applied.revisions[releases.size()];
    releases.push_back(Value::of_map({{"id", release.id},
                                      {"revision", revision > 0 ? Value::of_int(revision) : Value()},
                                      {"notes", release.plan.notes.plain().string_or(sensitive_label)}}));
  }
  return {.json = result_json(
              {{"plan", set::write_set_plan(applied.plan)}, {"releases", Value::of_list(std::move(releases))}}),
          .has_changes = applied.plan.has_changes()};
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_set_render(const chartplan_context* context, const chartplan_set* set, const char* request,
                                      chartplan_result** result) {
  return capi::call_for_set(context, result, "result", [&](const chartplan_context& of_set) {
    return capi::render_releases(of_set, capi::required(set, "set")->set, request);
  });
}

chartplan_error* chartplan_set_plan(const chartplan_context* context, const chartplan_set* set, const char* request,
                                    const chartplan_set_cluster* clusters, size_t count, chartplan_result** result) {
  return capi::call_for_set(context, result, "result", [&](const chartplan_context& of_set) {
    return capi::plan_set_releases(of_set, capi::required(set, "set")->set, {request, capi::span_of(clusters, count)});
  });
}

chartplan_error* chartplan_set_compare(const chartplan_context* context, const chartplan_set* base,
                                       const chartplan_set* head, const char* request, chartplan_result** result) {
  return capi::call_for_set(context, result, "result", [&](const chartplan_context& of_set) {
    return capi::compare_releases(of_set, capi::required(base, "base")->set, capi::required(head, "head")->set,
                                  {request, {}});
  });
}

chartplan_error* chartplan_set_apply(const chartplan_context* context, const chartplan_set* set, const char* request,
                                     const chartplan_set_cluster* clusters, size_t count, const char* plan,
                                     chartplan_result** result) {
  return capi::call_for_set(context, result, "result", [&](const chartplan_context& of_set) {
    return capi::apply_releases(of_set, capi::required(set, "set")->set, {request, capi::span_of(clusters, count)},
                                plan);
  });
}
