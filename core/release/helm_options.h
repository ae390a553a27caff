// How Helm is run, in all that changes no plan. docs/requests.md has the meaning of each option.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace chartplan::release {

// What is empty or zero is left to Helm.
struct HelmOptions {
  std::string program = "helm";  // a path, or a name on PATH
  bool wait = false;
  std::string wait_strategy;
  bool wait_for_jobs = false;
  std::string timeout;
  bool rollback_on_failure = false;
  bool cleanup_on_fail = false;
  bool force_conflicts = false;
  bool disable_openapi_validation = false;
  std::optional<std::size_t> history_max;
  std::string description;
  std::vector<std::pair<std::string, std::string>> labels;
  bool keep_history = false;
  std::string cascade;
  std::size_t qps = 0;
  std::size_t burst_limit = 0;
};

}  // namespace chartplan::release
