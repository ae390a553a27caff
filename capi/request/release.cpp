#include "capi/request/release.h"

#include <chrono>

#include "capi/boundary/call.h"
#include "capi/boundary/reply.h"
#include "capi/request/content.h"
#include "capi/request/helm_choice.h"
#include "capi/request/schema_tables.h"
#include "capi/request/values.h"
#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/remote/fetch_file.h"

namespace chartplan::capi {

namespace {

planner::Against read_against(Fields& request, const chartplan_cluster* cluster, release::Cluster* view) {
  const Field state = request["previous_state"];
  const Field manifests = request["previous_manifests"];
  if (int{state.is_set()} + int{manifests.is_set()} + int{cluster != nullptr} > 1) {
    (state.is_set() ? state : manifests)
        .refuse("a plan compares with only one of a cluster, a previous state and previous manifests");
  }
  if (state.is_set()) return planner::PreviousState{read_text(state)};
  if (manifests.is_set()) return planner::PreviousManifests{read_text(manifests)};
  if (view != nullptr) return planner::LiveCluster{view};
  if (cluster != nullptr) return planner::UnknownCluster{};
  return planner::Offline{};
}

release::HelmOptions read_helm_options(Fields& request) {
  release::HelmOptions options{
      .program = request["helm"].string(),
      .wait = request["wait"].boolean(),
      .wait_strategy = request["wait_strategy"].choice<const char*>({{"watcher", ""}, {"legacy", "legacy"}}),
      .wait_for_jobs = request["wait_for_jobs"].boolean(),
      .timeout = request["timeout"].string(),
      .rollback_on_failure = request["rollback_on_failure"].boolean(),
      .cleanup_on_fail = request["cleanup_on_fail"].boolean(),
      .force_conflicts = request["force_conflicts"].boolean(),
      .disable_openapi_validation = request["disable_openapi_validation"].boolean(),
      .description = request["description"].string(),
      .labels = request["labels"].string_pairs(),
      .keep_history = request["keep_history"].boolean(),
      .cascade = request["cascade"].choice<const char*>(
          {{"background", ""}, {"foreground", "foreground"}, {"orphan", "orphan"}}),
      .qps = request["qps"].whole_number(),
      .burst_limit = request["burst_limit"].whole_number()};
  if (const Field most = request["history_max"]; most.is_set()) options.history_max = most.whole_number();
  return options;
}

std::chrono::sys_days read_date(const Field& field) {
  const std::string text = field.string();
  const std::vector<std::string_view> parts = split(text, "-");
  const bool has_shape = parts.size() == 3 && parts[0].size() == 4 && parts[1].size() == 2 && parts[2].size() == 2;
  const auto number = [&](std::size_t index) {
    return has_shape ? static_cast<int>(parse_uint(parts[index]).value_or(0)) : 0;
  };
  const std::chrono::year_month_day date = std::chrono::year(number(0)) / number(1) / number(2);
  if (number(0) == 0 || !date.ok()) field.refuse("must be a date, such as 2031-05-17");
  return date;
}

planner::ServerCheck read_server_check(const Field& field) {
  using Check = planner::ServerCheck;
  return field.choice<Check>({{"off", Check::off}, {"auto", Check::automatic}, {"required", Check::required}});
}

}  // namespace

std::string read_namespace(const Field& field, const chartplan_cluster* cluster) {
  std::string name = field.string();
  if (!name.empty()) return name;
  return cluster != nullptr && cluster->connection ? cluster->connection->default_namespace() : "default";
}

render::Inputs read_inputs(Fields& request, const chartplan_release& release, const std::string& helm_program) {
  render::Inputs inputs;
  if (release.chart != nullptr) inputs.chart = release.chart->chart;
  const Field name = request["name"];
  inputs.release.namespace_name = read_namespace(request["namespace"], release.cluster);
  inputs.release.is_upgrade = request["is_upgrade"].boolean();
  inputs.capabilities.kube_version = request["kube_version"].string();
  inputs.capabilities.api_versions = request["api_versions"].strings();
  inputs.helm = &read_helm_version(request["helm_version"], helm_program, inputs.warnings);
  inputs.skip_schema_validation = request["skip_schema_validation"].boolean();
  if (request["fetch_schemas"].boolean()) inputs.fetch_schema = remote::fetch_schema;
  chart::ValueSources sources = read_value_sources(request);
  request.refuse_others();

  inputs.release.name = name.required().string();
  inputs.values = chart::merge_user_values(sources, *inputs.helm);
  inputs.secrecy = sources.secrecy;
  inputs.sources = std::make_shared<const chart::ValueSources>(std::move(sources));
  return inputs;
}

std::unique_ptr<release::Cluster> view_of(const chartplan_cluster* cluster) {
  return cluster != nullptr && cluster->connection ? cluster->connection->view() : nullptr;
}

void read_plan_options(Fields& fields, planner::Request& request) {
  request.force_render = fields["force_render"].boolean();
  request.ignore = read_ignore_rules(fields["ignore"]);
  request.ignore_hooks = read_ignored_hooks(fields["ignore_hooks"]);
  request.rotate = fields["rotate"].strings();
  request.show_old_values = fields["show_old_values"].boolean();
  request.omit_unchanged = fields["omit_unchanged"].boolean();
  if (const Field today = fields["today"]; today.is_set()) request.today = read_date(today);
  request.skip_crds = fields["skip_crds"].boolean();
  request.take_ownership = fields["take_ownership"].boolean();
  request.server_check = read_server_check(fields["server_check"]);
  request.cluster_may_change = fields["cluster_may_change"].boolean();
  request.ignore_blockers = fields["ignore_blockers"].boolean();
  request.fail_on = risk::Gate(fields["fail_on"].strings());
  request.helm_options = read_helm_options(fields);
}

planner::Request read_plan_request(const chartplan_release& release, release::Cluster* view) {
  Fields fields = Fields::of_request(release.request, "request", schema::plan);
  planner::Request request;
  request.against = read_against(fields, release.cluster, view);
  request.uninstall = fields["uninstall"].boolean();
  const int rollback_to = static_cast<int>(fields["rollback_to"].whole_number());
  if (fields["rollback"].boolean() || rollback_to > 0) request.rollback = {.to = rollback_to};
  request.old_values =
      fields["old_values"].choice<planner::OldValues>({{"reuse_if_none_given", planner::OldValues::reuse_if_none_given},
                                                       {"reset", planner::OldValues::reset},
                                                       {"reuse", planner::OldValues::reuse},
                                                       {"reset_then_reuse", planner::OldValues::reset_then_reuse}});
  request.redraw = fields["redraw"].boolean();
  request.no_hooks = fields["no_hooks"].boolean();
  if (const Field server_side = fields["server_side"]; server_side.is_set())
    request.server_side = server_side.boolean();
  request.force_replace = fields["force_replace"].boolean();
  request.create_namespace = fields["create_namespace"].boolean();
  request.field_manager = fields["field_manager"].string();
  request.runs_helm = fields["runs_helm"].boolean();
  read_plan_options(fields, request);
  request.inputs = read_inputs(fields, release, request.helm_options.program);

  if (request.needs_chart()) request.origin = required(release.chart, "release.chart")->origin;
  if (release.post_render != nullptr) {
    request.post_renderer = host_post_renderer(release.post_render, release.post_render_data);
  }
  return request;
}

planner::IgnoredHooks read_ignored_hooks(const Field& field) {
  using enum planner::IgnoredHooks;
  return field.choice<planner::IgnoredHooks>({{"none", none}, {"tests", tests}, {"all", all}});
}

std::vector<manifest::IgnoreRule> read_ignore_rules(const Field& list) {
  return read_each(list, [](Fields& rule) -> manifest::IgnoreRule {
    return {.kind = rule["kind"].string(),
            .namespace_ = rule["namespace"].string(),
            .name = rule["name"].string(),
            .path = rule["path"].string()};
  });
}

}  // namespace chartplan::capi
