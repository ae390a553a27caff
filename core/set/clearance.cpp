#include "core/set/clearance.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/plan/json.h"
#include "core/planner/planner.h"
#include "core/resolve/breach.h"
#include "core/resolve/resolve.h"
#include "core/set/hooks.h"
#include "core/set/requests.h"
#include "core/set/standing.h"

namespace chartplan::set {
namespace {

using Member = Planning::Member;
using resolve::refusal;

void check_members(const SetPlan& planned, const std::vector<Member>& members) {
  if (planned.is_comparison) throw refusal("it compares two helmfiles, and was made with no cluster");
  for (const Member& member : members) {
    const std::string& id = member.turn.release->id;
    const auto found = std::ranges::find(planned.releases, id, &PlannedRelease::id);
    if (found == planned.releases.end()) throw refusal(concat("it does not have the release ", id));
    if (found->installed != member.turn.is_uninstall) continue;
    throw refusal(concat("it has ", id, found->installed ? " installed" : " uninstalled", ", and the apply would not"));
  }
  const auto id_of = [](const Member& member) { return member.turn.release->id; };
  for (const PlannedRelease& release : planned.releases) {
    if (std::ranges::count(members, release.id, id_of) == 0)
      throw refusal(concat("it has the release ", release.id, ", and the apply does not"));
  }
  if (!std::ranges::equal(planned.releases, members, {}, &PlannedRelease::id, id_of))
    throw refusal("it has the releases in another order");
}

void check_same_hooks(const SetPlan& planned, const SetPlan& now) {
  const auto allows = [](const PlannedHook& then, const PlannedHook& hook) {
    return then.release_id == hook.release_id && then.event == hook.event &&
           (then.is_known ? then.command == hook.command : then.command.size() == hook.command.size()) &&
           (then.runs || !hook.runs);
  };
  if (!std::ranges::equal(planned.hooks, now.hooks, allows))
    throw refusal("it lists other hooks than the apply would run");
}

// A release that had nothing to do is done too, once the apply has gone past it. Later ones may have changed what its
// chart would find in the cluster, which is for the next plan to show.
std::vector<Standing> standings_of(const SetPlan& planned, Planning& planning, Crew& crew) {
  std::vector<Standing> standings(planned.releases.size());
  crew.run("", planning.ids(), [&](std::size_t number) {
    const Member& member = planning.members()[number];
    standings[number] =
        standing_of(planned.releases[number].plan, *member.site, member.request.helm_options.rollback_on_failure);
  });
  bool is_passed = false;
  for (std::size_t number = standings.size(); number-- > 0;) {
    is_passed = is_passed || standings[number] != Standing::untouched;
    if (is_passed && !planned.releases[number].plan.has_changes()) standings[number] = Standing::done;
  }
  return standings;
}

void check_still_done(const plan::Plan& planned, const Member& member) {
  const plan::Plan& now = member.plan;
  const bool has_other_values = now.has_changes() && !now.values.empty() && !member.turn.release->planned_values;
  const bool is_moved = !planned.has_changes() && planned.release.revision != now.release.revision;
  if (is_moved || planned.chart.digest != now.chart.digest || has_other_values)
    throw refusal("it has been applied this far, and the release, its chart or its values have changed since");
}

// As resolve() will when the release has its turn, as far as that can be told before.
void hold(const Member& member, const plan::Plan& planned) {
  planner::Request request = Planning::foreseeing_request(member);
  request.ignore_blockers = true;  // the set's plan has those that are certain
  request.fail_on = {};
  if (!member.forecast->has_given_holes()) {
    resolve::resolve(request, &planned);
    return;
  }
  make_plan(request, [&](const auto& /*situation*/, auto& /*reads*/, const planner::Proposal& proposal) {
    resolve::SecondPlan second(request, planned);
    if (resolve::Breach stale = resolve::find_stale(planned, proposal.draft)) throw std::move(*stale);
    if (resolve::Breach breach = find_breach(planned, proposal.draft, second)) throw std::move(*breach);
  });
}

}  // namespace

Clearance clear_for_apply(const ReleaseSet& set, const Options& options, const SetPlan* planned, Planning& planning,
                          Crew& crew) {
  std::vector<Member>& members = planning.members();
  std::vector<Standing> standings(members.size());
  crew.run("", planning.ids(), [&](std::size_t number) {
    if (members[number].site->connection == nullptr)
      throw Error(ErrorCode::invalid_request, "an apply needs a cluster that is known");
    require_known_values(members[number].request, "applied");
  });
  if (planned != nullptr) {
    check_members(*planned, members);
    standings = standings_of(*planned, planning, crew);
  }
  for (std::size_t number = 0; number < members.size(); ++number) {
    members[number].request.runs_helm = true;
    members[number].is_applied = standings[number] != Standing::done;
  }

  Clearance clearance{planning.plan(), std::vector<Clearance::Terms>(members.size())};
  crew.run(planned != nullptr ? "check" : "", planning.ids(), [&](std::size_t number) {
    const plan::Plan& now = clearance.plan.releases[number].plan;
    const plan::Plan& then = planned != nullptr ? planned->releases[number].plan : now;
    Clearance::Terms& terms = clearance.terms[number];
    terms.held = standings[number] == Standing::tried ? for_another_attempt(then, now) : then;
    terms.stamp = stamp_of(then, now.release.revision + 1);
    if (standings[number] == Standing::done) {
      check_still_done(then, members[number]);
    } else if (planned != nullptr && write_plan(terms.held) != write_plan(now)) {
      hold(members[number], terms.held);
    }
  });
  if (planned != nullptr) check_same_hooks(*planned, clearance.plan);

  risk::refuse_as_gated(stops_in(clearance.plan, options.common.fail_on));
  if (!options.common.ignore_blockers) risk::refuse_as_blocked(stops_in(clearance.plan, risk::Gate({"blocked"})));
  check_hooks(set, options, clearance.plan);
  return clearance;
}

}  // namespace chartplan::set
