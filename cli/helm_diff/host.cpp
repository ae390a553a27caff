#include "cli/helm_diff/host.h"

#include <unistd.h>

#include "cli/system/environment.h"

namespace chartplan::cli::helm_diff {
namespace {

PostRenderer through_helm(const PostRenderer& wanted, const std::string& plugin_folder) {
  PostRenderer relay{plugin_folder + "/post-render.sh", {"--post-renderer=" + wanted.program}};
  for (const std::string& argument : wanted.arguments) relay.arguments.push_back("--post-renderer-args=" + argument);
  return relay;
}

}  // namespace

bool helm_would_use_its_pod(const ClusterFlags& cluster) {
  const bool has_kubeconfig = !cluster.kubeconfig.empty() || !environment_variable("KUBECONFIG").empty() ||
                              access((environment_variable("HOME") + "/.kube/config").c_str(), F_OK) == 0;
  return !has_kubeconfig && cluster.server.empty() && !environment_variable("KUBERNETES_SERVICE_HOST").empty();
}

void follow_helm(PlanFlags& plan) {
  plan.cluster.in_cluster = plan.cluster.in_cluster || helm_would_use_its_pod(plan.cluster);
  const std::string helm = environment_variable("HELM_BIN");
  if (helm.empty()) return;
  plan.release.helm_program = helm;
  if (plan.release.helm_version.empty()) plan.release.helm_version = "auto";
  if (!plan.post_renderer.program.empty())
    plan.post_renderer = through_helm(plan.post_renderer, environment_variable("HELM_PLUGIN_DIR"));
}

}  // namespace chartplan::cli::helm_diff
