#include "core/remote/cluster/settings.h"

#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/remote/kubeconfig/in_cluster.h"
#include "core/remote/kubeconfig/kubeconfig.h"

namespace chartplan::remote {
namespace {

void check_one_way(const ClusterSettings& settings) {
  int ways = 0;
  for (const bool is_given : {!settings.kubeconfig_paths.empty(), settings.kubeconfig_content.has_value(),
                              settings.in_cluster, static_cast<bool>(settings.transport)}) {
    ways += is_given ? 1 : 0;
  }
  if (ways > 1) {
    throw Error(ErrorCode::kubeconfig,
                "give only one of a kubeconfig's path, a kubeconfig's content, in-cluster credentials and a transport");
  }
}

std::optional<Kubeconfig> kubeconfig_for(const ClusterSettings& settings) {
  if (settings.kubeconfig_content) return parse_kubeconfig(*settings.kubeconfig_content, "");
  std::vector<std::string> paths = settings.kubeconfig_paths;
  if (paths.empty() && settings.default_kubeconfig) paths = default_kubeconfig_paths();
  if (paths.empty()) return std::nullopt;
  return load_kubeconfig(paths);
}

Access unchecked_access(const ClusterSettings& settings) {
  if (settings.in_cluster) {
    Access access = in_cluster_access();
    overlay(access, settings.overrides);
    return access;
  }
  if (const auto kubeconfig = kubeconfig_for(settings)) {
    return select_context(*kubeconfig, settings.context, settings.overrides);
  }
  if (!settings.context.empty()) throw Error(ErrorCode::kubeconfig, "a context was named, but there is no kubeconfig");
  if (settings.overrides.server.empty()) {
    throw Error(ErrorCode::kubeconfig, "no cluster is configured").advising(Remedy::choose_cluster);
  }
  return settings.overrides;
}

}  // namespace

Storage storage_named(std::string_view driver) {
  if (driver.empty() || driver == "secret" || driver == "secrets") return Storage::secrets;
  if (driver == "configmap" || driver == "configmaps") return Storage::config_maps;
  throw Error(ErrorCode::invalid_request,
              "Helm's storage driver must be `secret` or `configmap`: no other keeps releases in the cluster");
}

Access access_for(const ClusterSettings& settings) {
  check_one_way(settings);
  if (settings.transport) return {.namespace_name = settings.overrides.namespace_name};
  Access access = unchecked_access(settings);
  check_access(access);
  return access;
}

}  // namespace chartplan::remote
