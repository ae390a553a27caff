// The Helm that runs this command as its plugin, and that will do the applying.
#pragma once

#include "cli/flags/plan.h"

namespace chartplan::cli::helm_diff {

// Helm takes a pod's service account where it finds no kubeconfig, with no flag for it.
bool helm_would_use_its_pod(const ClusterFlags& cluster);

// Makes what the flags left open be as that Helm has it: its version, its cluster, and its way with post-renderers.
void follow_helm(PlanFlags& plan);

}  // namespace chartplan::cli::helm_diff
