#include "cli/flags/cluster.h"

#include <nlohmann/json.hpp>

#include "cli/flags/timeout.h"

namespace chartplan::cli {
namespace {

std::vector<std::string> groups_of_environment() {
  std::vector<std::string> groups;
  comma_separated([&](const std::string& group) {
    if (!group.empty()) groups.push_back(group);
  })(environment_variable("HELM_KUBEASGROUPS"));
  return groups;
}

// Helm takes a variable that is not a boolean for false.
bool is_insecure_in_environment() {
  try {
    const std::string value = environment_variable("HELM_KUBEINSECURE_SKIP_TLS_VERIFY");
    return !value.empty() && parse_boolean(value);
  } catch (const Failure&) {
    return false;
  }
}

}  // namespace

void ClusterFlags::add_to(Flags& flags) {
  add_access_to(flags);
  flags.add("--kube-context", "NAME", "Instead of the kubeconfig's current context", context);
}

void ClusterFlags::add_access_to(Flags& flags) {
  insecure_skip_tls_verify = is_insecure_in_environment();
  flags.group("Cluster");
  flags.add("--kubeconfig", "FILE", "Instead of $KUBECONFIG or ~/.kube/config", kubeconfig);
  flags.add("--kube-apiserver", "URL", "The API server's address", server);
  flags.add("--kube-token", "TOKEN", "A bearer token; $HELM_KUBETOKEN keeps it off the command line", token);
  flags.add("--kube-ca-file", "FILE", "The authority that signed the server's certificate", ca_file);
  flags.add("--kube-tls-server-name", "NAME", "The name to expect in that certificate", tls_server_name);
  flags.add("--kube-insecure-skip-tls-verify", "Do not check that certificate", insecure_skip_tls_verify);
  flags.add("--kube-as-user", "NAME", "A user to impersonate", as_user);
  flags.add("--kube-as-group", "NAME", "A group to impersonate", as_groups);
  flags.add("--kube-timeout", "DURATION", "How long the API server may stay silent; 30s by default",
            take_timeout(timeout_seconds));
  flags.add("--in-cluster", "Use the service account of the pod that this runs in", in_cluster);
}

Json ClusterFlags::settings() const {
  Json settings{{"default_kubeconfig", !in_cluster},
                {"in_cluster", in_cluster},
                {"context", context},
                {"server", server},
                {"token", token},
                {"certificate_authority_file", ca_file},
                {"tls_server_name", tls_server_name},
                {"insecure_skip_tls_verify", insecure_skip_tls_verify},
                {"as_user", as_user},
                {"as_groups", as_groups.empty() ? groups_of_environment() : as_groups}};
  if (timeout_seconds) settings["timeout_seconds"] = *timeout_seconds;
  if (!kubeconfig.empty()) settings["kubeconfig_paths"].push_back(kubeconfig);
  if (const std::string driver = environment_variable("HELM_DRIVER"); !driver.empty()) settings["storage"] = driver;
  return settings;
}

Cluster ClusterFlags::open(const Library& library) const { return library.open_cluster(settings()); }

}  // namespace chartplan::cli
