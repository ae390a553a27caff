#include "core/remote/kubeconfig/in_cluster.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/remote/environment.h"
#include "core/remote/http/url.h"
#include "core/remote/kubeconfig/named_file.h"

namespace chartplan::remote {

Access in_cluster_access(const std::string& folder) {
  const std::string host = environment_variable("KUBERNETES_SERVICE_HOST");
  const std::string port = environment_variable("KUBERNETES_SERVICE_PORT");
  if (host.empty() || port.empty()) {
    throw Error(ErrorCode::kubeconfig,
                "in-cluster credentials were asked for, but this is no pod: KUBERNETES_SERVICE_HOST or "
                "KUBERNETES_SERVICE_PORT is not set");
  }
  std::string namespace_name = environment_variable("POD_NAMESPACE");
  if (namespace_name.empty())
    namespace_name = read_named_file(concat(folder, "/namespace"), "service account's namespace");
  return {.server = concat("https://", http::join_host_port(host, port)),
          .certificate_authority = {.file = concat(folder, "/ca.crt")},
          .token_file = concat(folder, "/token"),
          .namespace_name = std::string(trim_space(namespace_name))};
}

}  // namespace chartplan::remote
