// The flags that say which cluster to read, and as whom. They and their variables are Helm's, so that a plan reads the
// cluster that Helm would write to.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/flags/flags.h"
#include "cli/library.h"
#include "cli/system/environment.h"

namespace chartplan::cli {

struct ClusterFlags {
  std::string kubeconfig;
  std::string context = environment_variable("HELM_KUBECONTEXT");
  std::string server = environment_variable("HELM_KUBEAPISERVER");
  std::string token = environment_variable("HELM_KUBETOKEN");
  std::string ca_file = environment_variable("HELM_KUBECAFILE");
  std::string tls_server_name = environment_variable("HELM_KUBETLS_SERVER_NAME");
  bool insecure_skip_tls_verify = false;
  std::string as_user = environment_variable("HELM_KUBEASUSER");
  std::vector<std::string> as_groups;  // of the flag; without any, those of HELM_KUBEASGROUPS apply
  bool in_cluster = false;
  std::optional<int> timeout_seconds;

  void add_to(Flags& flags);
  // All but --kube-context.
  void add_access_to(Flags& flags);

  Json settings() const;
  Cluster open(const Library& library) const;
};

}  // namespace chartplan::cli
