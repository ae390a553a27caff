// Plans every release of a set against the cluster as those before it will leave it. Start reading at Planning::plan().
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/planner/request.h"
#include "core/set/crew.h"
#include "core/set/forecast.h"
#include "core/set/membership.h"
#include "core/set/options.h"
#include "core/set/order.h"
#include "core/set/set_plan.h"
#include "core/set/sites.h"

namespace chartplan::set {

// The same set, options and clusters give the same plan. If any release cannot be planned, none is.
SetPlan plan_set(const ReleaseSet& set, const Options& options, const Connect& connect, Crew& crew);

PlannedRelease planned_release(const Turn& turn, plan::Plan plan);

// To a plan that has its releases: what it says of the set as a whole.
void finish_plan(const ReleaseSet& set, const Options& options, SetPlan& plan);

// Of an uninstall where nothing is installed.
plan::Plan plan_for_absent(const planner::Request& request);

// The work that planning and applying share. All its secrets are real.
class Planning {
 public:
  struct Member {
    Turn turn;
    const Site* site = nullptr;
    planner::Request request = {};  // with no cluster in it yet
    bool is_applied = true;         // false if the apply will pass it over, whatever its plan says

    // plan() sets the rest.
    plan::Plan plan = {};
    std::unique_ptr<Forecast> forecast = {};  // null with no cluster
  };

  // Reaches the clusters, loads the charts and merges the values. `pinned` may be null; its charts are taken.
  Planning(const ReleaseSet& set, const Options& options, const Connect& connect, const SetPlan* pinned, Crew& crew);

  // In the order of the apply.
  std::vector<Member>& members() { return members_; }
  const std::vector<std::string>& ids() const { return ids_; }

  SetPlan plan();

  // The rest is for after plan().
  const std::string& badge() const { return badge_; }

  // What the members below `end` leave in the cluster of that one.
  Outlook outlook_for(const Member& member, std::size_t end) const;

  // The member's request, against its forecast.
  static planner::Request foreseeing_request(const Member& member);

 private:
  void plan_until_settled();
  void plan_member(std::size_t number);
  void plan_without_cluster(Member& member) const;
  void doubt_blockers();

  const ReleaseSet& set_;
  const Options& options_;
  Crew& crew_;
  const bool has_clusters_;
  const Sites sites_;
  std::vector<Member> members_;
  std::vector<std::string> ids_;
  std::string badge_;

  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<const Aftermath>> aftermaths_;  // of each member's latest plan, or null
};

}  // namespace chartplan::set
