// What a call says about every release of a set.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "core/chart/user_values.h"
#include "core/planner/request.h"
#include "core/remote/charts/source.h"
#include "core/remote/cluster/connection.h"

namespace chartplan::set {

enum class HookUse : std::uint8_t {
  refuse,  // an apply that would run one
  run,
  skip,
};

struct Options {
  // Each release's request starts as this one. A flag that is on here, or has a value, wins over the release's own.
  planner::Request common;
  std::optional<bool> reuse_values;
  chart::ValueSources values;  // each list goes after the release's own

  remote::charts::Settings downloads;  // but for how to talk to a server, which each release says
  chart::Links links = chart::Links::inside;
  bool skip_dependencies = false;

  bool is_for_plan = false;  // what is generated at each reading of the set is then unknown
  bool destroy = false;      // every release is uninstalled
  std::string name;          // by which the set knows its releases; empty to go by those that it has

  HookUse hooks = HookUse::refuse;
  std::map<std::string, std::string> hook_environment;
  std::size_t concurrency = 16;  // how many Helms may run at once
};

// Gives the cluster of a kube context, which lasts as long as the call, or null if that is not known yet. It is asked
// once for each. With no function, there is no cluster.
using Connect = std::function<remote::Connection*(const std::string& kube_context)>;

}  // namespace chartplan::set
