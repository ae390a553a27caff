// The user's own programs: which of them an apply runs, and running them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/apply/mask.h"
#include "core/set/crew.h"
#include "core/set/options.h"
#include "core/set/release_set.h"
#include "core/set/set_plan.h"

namespace chartplan::set {

// `release` is the plan of the hook's release, or null for one of the set's own.
bool runs_at(Moment moment, const plan::Plan* release, bool set_has_changes, const Options& options);

// To a plan that has its releases: the hooks, and a warning for each that comes too late for a plan.
void list_hooks(const ReleaseSet& set, const Options& options, SetPlan& plan);

// Throws unless every hook that the plan runs may be run, and can be.
void check_hooks(const ReleaseSet& set, const Options& options, const SetPlan& plan);

class HookRunner {
 public:
  HookRunner(const ReleaseSet& set, const Options& options, apply::Mask mask, Crew& crew);

  // Those of that moment, in order. `id` is their release's, or empty. Throws `helm` for the first that fails.
  void run(const std::vector<Hook>& hooks, Moment moment, const std::string& id) const;

 private:
  void run_one(const Hook& hook, const std::string& id) const;

  std::map<std::string, std::string> environment_;
  apply::Mask mask_;
  Crew& crew_;
};

}  // namespace chartplan::set
