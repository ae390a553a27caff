#include "core/set/compare.h"

#include <algorithm>
#include <map>

#include "core/base/strings.h"
#include "core/planner/planner.h"
#include "core/resolve/base_and_head.h"
#include "core/set/charts.h"
#include "core/set/membership.h"
#include "core/set/order.h"
#include "core/set/planning.h"
#include "core/set/requests.h"

namespace chartplan::set {
namespace {

Target offline(Target target) {
  target.namespace_name = Site().namespace_of(target);
  return target;
}

// `base` is null if that has not installed the release.
plan::Plan compare_release(const Release* base, const Turn& head, const Options& options, Charts& charts) {
  const auto request_of = [&](const Release& release) {
    planner::Request request = install_request(release, options, charts);
    request.old_values = planner::OldValues::reset;
    return request;
  };
  if (base == nullptr) {
    return head.is_uninstall ? plan_for_absent(uninstall_request(*head.release, options))
                             : make_plan(request_of(*head.release));
  }
  planner::Request old_side;
  try {
    old_side = request_of(*base);
  } catch (const Error& error) {
    throw error.within("in the base");
  }
  return head.is_uninstall ? resolve::uninstall_base(std::move(old_side))
                           : resolve::compare_with_base(std::move(old_side), request_of(*head.release));
}

}  // namespace

SetPlan compare_sets(const ReleaseSet& base, const ReleaseSet& head, const Options& options, Crew& crew) {
  std::map<Target, const Release*> installed;
  for (const Release& release : base.releases) {
    if (release.installed) installed[offline(release.target)] = &release;
  }
  const std::vector<Turn> turns = turns_of(head.releases, options.destroy);
  std::vector<const Release*> old_sides;
  std::vector<std::string> ids;
  std::vector<Charts::Order> orders;
  for (const Turn& turn : turns) {
    const auto old_side = installed.extract(offline(turn.release->target));
    old_sides.push_back(old_side ? old_side.mapped() : nullptr);
    ids.push_back(turn.release->id);
    if (old_side) orders.push_back({&base, old_side.mapped()});
    if (!turn.is_uninstall) orders.push_back({&head, turn.release});
  }

  Charts charts(orders, options, crew);
  SetPlan plan{.is_comparison = true, .releases = std::vector<PlannedRelease>(turns.size())};
  crew.run("plan", ids, [&](std::size_t number) {
    const Turn& turn = turns[number];
    plan.releases[number] = planned_release(turn, compare_release(old_sides[number], turn, options, charts));
  });
  for (const Target& target : head.left_alone) installed.erase(offline(target));
  for (const auto& [target, release] : installed) {
    if (head.is_whole) plan.warnings.push_back(departure_of(target));
  }
  finish_plan(head, options, plan);
  return plan;
}

}  // namespace chartplan::set
