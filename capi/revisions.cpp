#include "capi/boundary/call.h"
#include "capi/plan.h"
#include "capi/request/release.h"
#include "capi/request/schema_tables.h"
#include "core/planner/rollback.h"

namespace chartplan::capi {
namespace {

chartplan_result diff_revisions(const chartplan_cluster& cluster, const char* json) {
  const std::unique_ptr<release::Cluster> view = view_of(&cluster);
  if (!view)
    throw Error(ErrorCode::invalid_request, "a cluster is needed to read revisions from, and it must not be unknown",
                {.field = "cluster"});
  Fields fields = Fields::of_request(json, "request", schema::revisions);
  planner::Request request{.against = planner::LiveCluster{view.get()}};
  const Field name = fields["name"];
  const Field before = fields["before"];
  const int after = static_cast<int>(fields["after"].whole_number());
  request.inputs.release.namespace_name = read_namespace(fields["namespace"], &cluster);
  request.ignore = read_ignore_rules(fields["ignore"]);
  request.ignore_hooks = read_ignored_hooks(fields["ignore_hooks"]);
  request.inputs.secrecy = {.paths = fields["sensitive_paths"].strings(),
                            .keys = fields["sensitive_keys"].strings(),
                            .guess = fields["guess_secrets"].boolean()};
  request.show_old_values = fields["show_old_values"].boolean();
  fields.refuse_others();

  request.inputs.release.name = name.required().string();
  request.rollback = {.from = static_cast<int>(before.required().whole_number()), .to = after};
  return result_of(planner::compare_revisions(request));
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_diff_revisions(const chartplan_context* context, const chartplan_cluster* cluster,
                                          const char* request, chartplan_result** result) {
  return capi::call(context, nullptr, result, "result",
                    [&] { return capi::diff_revisions(*capi::required(cluster, "cluster"), request); });
}
