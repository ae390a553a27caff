// The flags that say how Helm installs, and not what. Each is taken in Helm 3's and in Helm 4's spelling, and passed on
// in that of the Helm that runs.
#pragma once

#include <string>
#include <vector>

#include "cli/apply/helm.h"
#include "cli/flags/flags.h"
#include "cli/flags/plan.h"

namespace chartplan::cli {

class HelmFlags {
 public:
  void add_to(Flags& flags, const std::string& heading);
  // For a command that runs no Helm, so that one line of flags serves it and apply.
  void add_to_planning(Flags& flags);

  // Throws if a flag was given that does not go with the operation.
  void check(const PlanFlags& plan) const;

  // Tells the plan how Helm will be run.
  void write_into(PlanFlags& plan) const;

  // All the flags for `helm upgrade --install` or `helm uninstall`, those that the plan counted on included.
  std::vector<std::string> for_helm(const HelmDialect& helm, const PlanFlags& plan, bool has_conflicts) const;

 private:
  enum class Use { install, uninstall, both };

  struct Given {
    std::string name;  // in Helm 4's spelling
    std::string value;
    Use use;
  };

  Flags::Take take(std::string name, Use use);

  std::vector<Given> given_;
  bool creates_namespace_ = false;
  bool replaces_ = false;
};

}  // namespace chartplan::cli
