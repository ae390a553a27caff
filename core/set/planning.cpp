#include "core/set/planning.h"

#include <algorithm>
#include <numeric>

#include "core/base/budget.h"
#include "core/planner/planner.h"
#include "core/set/charts.h"
#include "core/set/hooks.h"
#include "core/set/requests.h"

namespace chartplan::set {
namespace {

const plan::ChartSummary* pinned_chart(const SetPlan* pinned, const std::string& id) {
  if (pinned == nullptr) return nullptr;
  const auto found = std::ranges::find(pinned->releases, id, &PlannedRelease::id);
  return found != pinned->releases.end() ? &found->plan.chart : nullptr;
}

// They become warnings. Each is still checked when the release has its turn.
void doubt(plan::Plan& plan, std::string_view cause, const std::function<bool(NoticeCode)>& may_be_mended) {
  std::erase_if(plan.blockers, [&](const Notice& blocker) {
    if (!may_be_mended(blocker.code)) return false;
    std::erase(plan.warnings, blocker);
    plan.warnings.push_back(blocker);
    plan.warnings.back().message.append(" ").append(cause);
    return true;
  });
}

plan::Plan with_nothing_to_do(const plan::Plan& plan) {
  plan::Plan idle{plan.basis, plan.helm_version, plan.cluster, plan.release, plan.chart};
  idle.release.operation = plan::Operation::none;
  return idle;
}

}  // namespace

SetPlan plan_set(const ReleaseSet& set, const Options& options, const Connect& connect, Crew& crew) {
  return Planning(set, options, connect, nullptr, crew).plan();
}

PlannedRelease planned_release(const Turn& turn, plan::Plan plan) {
  const Release& release = *turn.release;
  return {release.id, release.target.kube_context, release.needs, !turn.is_uninstall, std::move(plan)};
}

void finish_plan(const ReleaseSet& set, const Options& options, SetPlan& plan) {
  std::vector<Notices*> warnings;
  for (PlannedRelease& release : plan.releases) {
    if (release.installed) warnings.push_back(&release.plan.warnings);
  }
  excuse_common_marks(warnings, options);
  plan.warnings.insert(plan.warnings.end(), set.warnings.begin(), set.warnings.end());
  list_hooks(set, options, plan);
}

plan::Plan plan_for_absent(const planner::Request& request) {
  const render::Inputs& inputs = request.inputs;
  return {.helm_version = std::string(inputs.helm->version),
          .release = {inputs.release.name, inputs.release.namespace_name}};
}

Planning::Planning(const ReleaseSet& set, const Options& options, const Connect& connect, const SetPlan* pinned,
                   Crew& crew)
    : set_(set), options_(options), crew_(crew), has_clusters_(connect), sites_(open_sites(set, connect)) {
  std::vector<Charts::Order> orders;
  for (const Turn& turn : turns_of(set.releases, options.destroy)) {
    const Release& release = *turn.release;
    members_.push_back({turn, &sites_.at(release.target.kube_context)});
    ids_.push_back(release.id);
    if (!turn.is_uninstall) orders.push_back({&set, &release, pinned_chart(pinned, release.id)});
  }
  aftermaths_.resize(members_.size());

  Charts charts(orders, options, crew);
  crew.run("load", ids_, [&](std::size_t number) {
    Member& member = members_[number];
    const Release& release = *member.turn.release;
    const std::string namespace_name = member.site->namespace_of(release.target);
    member.request = member.turn.is_uninstall ? uninstall_request(release, options, namespace_name)
                                              : install_request(release, options, charts, namespace_name);
  });
}

SetPlan Planning::plan() {
  Membership membership = membership_of(set_, options_, sites_);
  badge_ = std::move(membership.badge);
  plan_until_settled();
  doubt_blockers();

  SetPlan plan{.warnings = std::move(membership.departures)};
  for (const Member& member : members_) {
    plan.releases.push_back(
        planned_release(member.turn, member.is_applied ? member.plan : with_nothing_to_do(member.plan)));
  }
  finish_plan(set_, options_, plan);
  return plan;
}

// All are planned at once, each with what is known by then of those before it. One that was told something else than
// what came of those is planned again. That settles at least the first of them in each round.
void Planning::plan_until_settled() {
  Crew::Failures failures(members_.size());
  std::vector<std::size_t> unsettled(members_.size());
  std::iota(unsettled.begin(), unsettled.end(), 0);
  for (std::string_view stage = "plan"; !unsettled.empty(); stage = "replan") {
    std::vector<std::string> ids;
    for (const std::size_t number : unsettled) ids.push_back(ids_[number]);
    const Crew::Failures round = crew_.attempt(stage, ids, [&](std::size_t at) { plan_member(unsettled[at]); });
    check_cancelled();
    for (std::size_t at = 0; at < unsettled.size(); ++at) failures[unsettled[at]] = round[at];

    unsettled.clear();
    for (std::size_t number = 0; number < members_.size(); ++number) {
      const Member& member = members_[number];
      if (member.forecast && !member.forecast->holds_for(outlook_for(member, number))) unsettled.push_back(number);
    }
  }
  throw_failures(ids_, failures);
}

void Planning::plan_member(std::size_t number) {
  Member& member = members_[number];
  if (member.site->connection == nullptr) {
    plan_without_cluster(member);
    return;
  }
  const auto publish = [&](std::shared_ptr<const Aftermath> aftermath) {
    const std::scoped_lock lock(mutex_);
    aftermaths_[number] = std::move(aftermath);
  };
  release::Cluster& real = *member.site->view;
  const planner::Request& request = member.request;
  member.forecast = std::make_unique<Forecast>(real, outlook_for(member, number),
                                               request.create_namespace ? request.inputs.release.namespace_name : "");
  try {
    member.plan = make_plan(foreseeing_request(member), [&](const auto& situation, auto& reads, const auto& proposal) {
      publish(std::make_shared<Aftermath>(aftermath_of(situation, reads, proposal, real, member.is_applied)));
    });
  } catch (const Error&) {
    publish(nullptr);
    throw;
  }
  if (member.forecast->has_assumed_kinds() && member.plan.has_changes())
    member.plan.assumptions.push_back({"earlier releases install the definitions that an unknown decides on", {}});
}

void Planning::plan_without_cluster(Member& member) const {
  planner::Request request = member.request;
  member.request.inputs.chart = nullptr;  // it will be neither planned again nor applied
  if (has_clusters_) {
    request.against = planner::UnknownCluster{};
  } else {
    request.old_values = planner::OldValues::reset;
  }
  member.plan = request.uninstall && !has_clusters_ ? plan_for_absent(request) : make_plan(request);
}

planner::Request Planning::foreseeing_request(const Member& member) {
  planner::Request request = member.request;
  request.against = planner::LiveCluster{member.forecast.get()};
  request.foresight = std::bind_front(&Forecast::foresee, member.forecast.get());
  return request;
}

Outlook Planning::outlook_for(const Member& member, std::size_t end) const {
  const std::scoped_lock lock(mutex_);
  Outlook outlook;
  for (std::size_t number = 0; number < end; ++number) {
    if (aftermaths_[number] && members_[number].site->cluster == member.site->cluster) outlook.add(aftermaths_[number]);
  }
  return outlook;
}

// No forecast tells what a program does.
void Planning::doubt_blockers() {
  const auto has_hook = [&](const std::vector<Hook>& hooks, const plan::Plan* plan,
                            std::initializer_list<Moment> moments) {
    return std::ranges::any_of(hooks, [&](const Hook& hook) {
      return std::ranges::count(moments, hook.moment) > 0 && runs_at(hook.moment, plan, true, options_);
    });
  };
  bool follows_hook = has_hook(set_.hooks, nullptr, {Moment::start});
  for (const Member& member : members_)
    follows_hook |= has_hook(member.turn.release->hooks, &member.plan, {Moment::start, Moment::before_changes});

  for (std::size_t number = 0; number < members_.size(); ++number) {
    Member& member = members_[number];
    const std::vector<Hook>& hooks = member.turn.release->hooks;
    const bool has_own = has_hook(hooks, &member.plan, {Moment::before_install, Moment::before_uninstall});
    doubt(member.plan, "A hook runs first, and may see to that.", [&](NoticeCode code) {
      if (code == NoticeCode::kind_not_served || code == NoticeCode::namespace_missing) return follows_hook || has_own;
      return has_own && (code == NoticeCode::foreign_object || code == NoticeCode::immutable_field);
    });
    if (outlook_for(member, number).may_define_kinds()) {
      doubt(member.plan, "An earlier release may install it while it runs.",
            [](NoticeCode code) { return code == NoticeCode::kind_not_served; });
    }
    follows_hook |= has_own || has_hook(hooks, &member.plan, {Moment::after_install, Moment::after_uninstall});
  }
}

}  // namespace chartplan::set
