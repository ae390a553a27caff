// Kubernetes' ExecCredential protocol: what a plugin is told, and what it must print.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/remote/kubeconfig/access.h"

namespace chartplan::remote {

struct PluginCredential {
  std::string token;
  std::string certificate;
  std::string key;
  std::optional<std::chrono::sys_seconds> expiry;
};

// Runs `access.exec`. `authority` is the cluster's, as PEM. Throws `unauthorized` if no credential comes of it.
PluginCredential run_exec_plugin(const Access& access, const std::string& authority);

}  // namespace chartplan::remote
