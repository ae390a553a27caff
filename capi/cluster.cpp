#include "capi/cluster.h"

#include "capi/boundary/call.h"
#include "capi/boundary/reply.h"
#include "capi/request/fields.h"
#include "capi/request/schema_tables.h"

namespace chartplan::capi {
namespace {

remote::ExecPlugin read_exec_plugin(const Field& object) {
  Fields fields(object);
  remote::ExecPlugin plugin{.api_version = fields["api_version"].string(),
                            .command = fields["command"].required().string(),
                            .arguments = fields["args"].strings(),
                            .environment = fields["env"].string_pairs(),
                            .interactive_mode = fields["interactive_mode"].choice<const char*>(
                                {{"Never", "Never"}, {"IfAvailable", "IfAvailable"}, {"Always", "Always"}}),
                            .provide_cluster_info = fields["provide_cluster_info"].boolean()};
  fields.refuse_others();
  return plugin;
}

void read_access(Fields& fields, remote::Access& access) {
  access.server = fields["server"].string();
  access.certificate_authority = {fields["certificate_authority"].string(),
                                  fields["certificate_authority_file"].string()};
  access.insecure_skip_tls_verify = fields["insecure_skip_tls_verify"].boolean();
  access.tls_server_name = fields["tls_server_name"].string();
  access.proxy_url = fields["proxy_url"].string();
  access.token = fields["token"].string();
  access.token_file = fields["token_file"].string();
  access.username = fields["username"].string();
  access.password = fields["password"].string();
  access.client_certificate = {fields["client_certificate"].string(), fields["client_certificate_file"].string()};
  access.client_key = {fields["client_key"].string(), fields["client_key_file"].string()};
  if (const Field exec = fields["exec"]; exec.is_set()) access.exec = read_exec_plugin(exec);
  access.as_user = fields["as_user"].string();
  access.as_uid = fields["as_uid"].string();
  access.as_groups = fields["as_groups"].strings();
}

// What does not depend on who does the reads.
remote::ClusterSettings read_shared_settings(Fields& fields) {
  remote::ClusterSettings settings;
  settings.storage = remote::storage_named(fields["storage"].string());
  settings.overrides.namespace_name = fields["namespace"].string();
  return settings;
}

chartplan_cluster connect(const Fields& fields, const remote::ClusterSettings& settings) {
  fields.refuse_others();
  return {.connection = std::make_unique<remote::Connection>(settings)};
}

chartplan_cluster open_cluster(const char* json) {
  Fields fields = Fields::of_request(json, "settings", schema::cluster);
  const std::optional<remote::ClusterSettings> settings = read_cluster_settings(fields);
  return settings ? connect(fields, *settings) : chartplan_cluster();
}

chartplan_cluster open_reader(const chartplan_options& options, const char* json, chartplan_read_fn read,
                              void* user_data) {
  Fields fields = Fields::of_optional_request(json, "settings", schema::reader);
  remote::ClusterSettings settings = read_shared_settings(fields);
  settings.transport = host_transport(required(read, "read"), user_data);
  if (const auto& dry_run = options.dry_run)
    settings.dry_run_transport = host_write_transport(dry_run.function, dry_run.user_data, "dry run");
  if (const auto& write = options.write)
    settings.write_transport = host_write_transport(write.function, write.user_data, "write");
  return connect(fields, settings);
}

}  // namespace

std::optional<remote::ClusterSettings> read_cluster_settings(Fields& fields) {
  if (fields["unknown"].boolean()) {
    fields.refuse_unread();
    return std::nullopt;
  }
  remote::ClusterSettings settings = read_shared_settings(fields);
  settings.kubeconfig_paths = fields["kubeconfig_paths"].strings();
  if (const Field content = fields["kubeconfig_content"]; content.is_set())
    settings.kubeconfig_content = content.bytes();
  settings.default_kubeconfig = fields["default_kubeconfig"].boolean();
  settings.context = fields["context"].string();
  settings.in_cluster = fields["in_cluster"].boolean();
  settings.timeout = std::chrono::seconds(fields["timeout_seconds"].whole_number());
  read_access(fields, settings.overrides);
  fields.refuse_others();
  return settings;
}

}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_cluster_open(const chartplan_context* context, const char* settings,
                                        chartplan_cluster** cluster) {
  return capi::call(context, nullptr, cluster, "cluster", [&] { return capi::open_cluster(settings); });
}

chartplan_error* chartplan_cluster_open_reader(const chartplan_context* context, const char* settings,
                                               chartplan_read_fn read, void* user_data, chartplan_cluster** cluster) {
  return capi::call(context, nullptr, cluster, "cluster",
                    [&] { return capi::open_reader(context->options, settings, read, user_data); });
}

void chartplan_cluster_free(chartplan_cluster* cluster) { delete cluster; }
