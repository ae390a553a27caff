#include "capi/request/set.h"

#include <filesystem>

#include "capi/boundary/call.h"
#include "capi/cluster.h"
#include "capi/request/helm_choice.h"
#include "capi/request/release.h"
#include "capi/request/schema_tables.h"
#include "capi/request/source.h"
#include "capi/request/values.h"
#include "core/base/strings.h"
#include "core/remote/fetch_file.h"

namespace chartplan::capi {
namespace {

void read_set_plan_options(Fields& fields, set::Options& options) {
  using enum set::HookUse;
  options.destroy = fields["destroy"].boolean();
  options.name = fields["set_name"].string();
  options.hooks = fields["hooks"].choice<set::HookUse>({{"refuse", refuse}, {"run", run}, {"skip", skip}});
  options.concurrency = fields["concurrency"].whole_number();
  if (const Field reuse = fields["reuse_values"]; reuse.is_set()) options.reuse_values = reuse.boolean();
  read_plan_options(fields, options.common);
}

// A hook that runs kubectl must not reach another cluster than the releases do.
std::string kubeconfig_variable(const std::vector<std::string>& paths) {
  std::vector<std::string> absolute;
  for (const std::string& path : paths) absolute.push_back(std::filesystem::absolute(path));
  return join(absolute, ":");
}

}  // namespace

void read_set_options(Fields& request, set::Options& options) {
  render::Inputs& inputs = options.common.inputs;
  const Field helm_version = request["helm_version"];
  inputs.capabilities.kube_version = request["kube_version"].string();
  inputs.capabilities.api_versions = request["api_versions"].strings();
  inputs.skip_schema_validation = request["skip_schema_validation"].boolean();
  if (request["fetch_schemas"].boolean()) inputs.fetch_schema = remote::fetch_schema;
  options.common.no_hooks = request["no_hooks"].boolean();
  options.values = read_value_sources(request);

  options.skip_dependencies = request["skip_dependencies"].boolean();
  options.links =
      request["links"].choice<chart::Links>({{"inside", chart::Links::inside}, {"anywhere", chart::Links::anywhere}});
  options.downloads = {.plain_http = request["plain_http"].boolean(),
                       .repository_config = request["repository_config"].string(),
                       .registry_config = request["registry_config"].string(),
                       .default_config = request["default_config"].boolean(),
                       .cache = request["cache"].string(),
                       .cache_use = read_cache_use(request),
                       .timeout = std::chrono::seconds(request["timeout_seconds"].whole_number())};
  request.refuse_others();
  inputs.helm = &read_helm_version(helm_version, options.common.helm_options.program, inputs.warnings);
}

SetRequest::SetRequest(const char* json, std::span<const chartplan_set_cluster> clusters) {
  for (const chartplan_set_cluster& it : clusters) {
    const std::string field = concat("clusters[", given_.size(), ']');
    remote::Connection* connection = required(it.cluster, field + ".cluster")->connection.get();
    if (given_.emplace(it.kube_context != nullptr ? it.kube_context : "", connection).second) continue;
    throw Error(ErrorCode::invalid_request, "has the kube context of an earlier one", {.field = field});
  }
  Fields fields = Fields::of_optional_request(json, "request", schema::set_plan);
  if (const Field field = fields["cluster_settings"]; field.is_set()) {
    Fields settings(field);
    settings["format_version"].string();  // the request's own counts
    settings_ = read_cluster_settings(settings);
    if (!settings_) given_.emplace("", nullptr);
  }
  if (settings_ && !settings_->kubeconfig_paths.empty())
    options_.hook_environment["KUBECONFIG"] = kubeconfig_variable(settings_->kubeconfig_paths);
  read_set_plan_options(fields, options_);
  read_set_options(fields, options_);
}

set::Connect SetRequest::connect() {
  if (given_.empty() && !settings_) return {};
  return std::bind_front(&SetRequest::connection_for, this);
}

remote::Connection* SetRequest::connection_for(const std::string& kube_context) {
  if (const auto found = given_.find(kube_context); found != given_.end()) return found->second;
  if (settings_) {
    remote::ClusterSettings settings = *settings_;
    if (!kube_context.empty()) settings.context = kube_context;
    return opened_.emplace_back(std::make_unique<remote::Connection>(settings)).get();
  }
  if (const auto current = given_.find(""); current != given_.end() && current->second == nullptr) return nullptr;
  throw Error(ErrorCode::invalid_request,
              concat("no cluster is given for ", kube_context.empty() ? "the releases that name no kube context" : "it",
                     "; give one, or the cluster settings by which to open it"));
}

}  // namespace chartplan::capi
