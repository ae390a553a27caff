// The access that Kubernetes gives to the pod that we run in.
#pragma once

#include <string>

#include "core/remote/kubeconfig/access.h"

namespace chartplan::remote {

// Throws `kubeconfig` outside a pod, and in one that has no service account mounted at `folder`.
Access in_cluster_access(const std::string& folder = "/var/run/secrets/kubernetes.io/serviceaccount");

}  // namespace chartplan::remote
