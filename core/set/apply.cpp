#include "core/set/apply.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/apply/apply.h"
#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/waiting.h"
#include "core/set/clearance.h"
#include "core/set/hooks.h"
#include "core/set/planning.h"
#include "core/set/standing.h"
#include "core/value/secret_texts.h"

namespace chartplan::set {
namespace {

// Releases that are applied at once, by their numbers.
using Wave = std::vector<std::size_t>;

// Runs the second whether or not the first fails. The first failure is the one that is thrown.
void in_any_case(const std::function<void()>& first, const std::function<void()>& second) {
  try {
    first();
  } catch (...) {
    try {
      second();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): what a hook printed has been passed on
    }
    throw;
  }
  second();
}

// A server takes a moment to serve a new definition, and Helm waits for that only in crds/. If it takes too long, the
// release's own check tells what is missing.
std::unique_ptr<release::Cluster> view_as_foreseen(remote::Connection& connection, const Forecast& forecast) {
  constexpr std::chrono::seconds patience(30);
  const auto start = std::chrono::steady_clock::now();
  std::unique_ptr<release::Cluster> view = connection.view();
  while (forecast.awaits_kinds(view->discovery()) && std::chrono::steady_clock::now() - start < patience) {
    WaitListener::report(start, "the definitions of earlier releases");
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    check_cancelled();
    view = connection.view();
  }
  return view;
}

// Keeps a release's Helm waiting until those before it in its wave have read the cluster, which they were planned
// against without it.
class StartingGate {
 public:
  explicit StartingGate(std::size_t count) : has_read_(count) {}

  void mark_read(std::size_t place) {
    const std::scoped_lock lock(mutex_);
    has_read_[place] = true;
    changed_.notify_all();
  }

  // It gives up on a cancellation, which may keep an earlier one from starting at all.
  void await_those_before(std::size_t place) {
    const auto may_start = [&] {
      return std::ranges::all_of(std::span(has_read_).first(place), std::identity()) || is_cancelled();
    };
    std::unique_lock lock(mutex_);
    while (!may_start()) changed_.wait_until(lock, std::chrono::system_clock::now() + std::chrono::milliseconds(20));
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<char> has_read_;
};

class Rollout {
 public:
  Rollout(const ReleaseSet& set, const Options& options, Planning& planning, Clearance clearance, bool is_reviewed,
          Crew& crew)
      : set_(set),
        options_(options),
        planning_(planning),
        members_(planning.members()),
        terms_(std::move(clearance.terms)),
        is_reviewed_(is_reviewed),
        crew_(crew),
        hooks_(set, options, mask_for_hooks(clearance.plan), crew),
        applied_{std::move(clearance.plan)},
        is_changed_(members_.size()) {
    for (std::size_t number = 0; number < members_.size(); ++number) {
      const plan::Plan& plan = plan_of(number);
      applied_.revisions.push_back(plan.release.revision);
      if (plan.has_changes()) to_change_.push_back(number);
    }
  }

  Applied run() && {
    if (to_change_.empty()) return std::move(applied_);
    try {
      in_any_case([this] { change_all(); }, [this] { run_hooks_of_all(Moment::end); });
    } catch (const Error& error) {
      throw with_account(error);
    }
    return std::move(applied_);
  }

 private:
  using Member = Planning::Member;

  plan::Plan& plan_of(std::size_t number) { return applied_.plan.releases[number].plan; }

  apply::Mask mask_for_hooks(const SetPlan& plan) const {
    apply::Mask mask;
    if (std::ranges::none_of(plan.hooks, &PlannedHook::runs)) return mask;
    std::set<std::string> secrets;
    for (const Member& member : members_) {
      const SeparateSteps steps;
      reveal_secret_texts(member.request.inputs.values, secrets);
      reveal_secret_parts(member.request.inputs.values, secrets);
    }
    for (const std::string& secret : secrets) mask.add(secret);
    return mask;
  }

  void run_hooks(std::size_t number, Moment moment) const {
    const Release& release = *members_[number].turn.release;
    if (runs_at(moment, &members_[number].plan, true, options_)) hooks_.run(release.hooks, moment, release.id);
  }

  void run_hooks_of_all(Moment moment) const {
    const bool has_own = runs_at(moment, nullptr, true, options_);
    if (has_own && moment != Moment::end) hooks_.run(set_.hooks, moment, "");
    for (std::size_t number = 0; number < members_.size(); ++number) {
      try {
        run_hooks(number, moment);
      } catch (const Error& error) {
        throw in_release(planning_.ids()[number], error);
      }
    }
    if (has_own && moment == Moment::end) hooks_.run(set_.hooks, moment, "");
  }

  void change_all() {
    run_hooks_of_all(Moment::start);
    run_hooks_of_all(Moment::before_changes);
    for (const Wave& wave : waves()) {
      std::vector<std::string> ids;
      for (const std::size_t number : wave) ids.push_back(planning_.ids()[number]);
      StartingGate gate(wave.size());
      const auto change_one = [&](std::size_t place) {
        in_any_case([&] { change(wave[place], gate, place); }, [&] { gate.mark_read(place); });
      };
      throw_failures(ids, crew_.attempt("", ids, change_one, options_.concurrency));
    }
  }

  // A layer is one wave, unless a release of it was planned against what another leaves.
  std::vector<Wave> waves() const {
    std::vector<Wave> waves;
    for (const std::size_t number : to_change_) {
      const Member& member = members_[number];
      const bool joins = !waves.empty() && members_[waves.back().front()].turn.layer == member.turn.layer &&
                         member.forecast->holds_for(planning_.outlook_for(member, waves.back().front()));
      if (!joins) waves.emplace_back();
      waves.back().push_back(number);
    }
    return waves;
  }

  void change(std::size_t number, StartingGate& gate, std::size_t place) {
    const auto change_with_helm = [&] {
      run_hooks(number, Moment::before_install);
      run_hooks(number, Moment::before_uninstall);
      run_helm(number, [&] {
        gate.mark_read(place);
        gate.await_those_before(place);
      });
      run_hooks(number, Moment::after_uninstall);
    };
    in_any_case(change_with_helm, [&] { run_hooks(number, Moment::after_install); });
  }

  void run_helm(std::size_t number, const std::function<void()>& before_helm) {
    const Member& member = members_[number];
    const std::string& id = member.turn.release->id;
    remote::Connection& connection = *member.site->connection;
    const std::unique_ptr<release::Cluster> view = view_as_foreseen(connection, *member.forecast);
    planner::Request request = member.request;
    request.against = planner::LiveCluster{view.get()};
    request.foresight = std::bind_front(&Outlook::with_secrets_marked, planning_.outlook_for(member, number));
    request.helm_options.labels.emplace_back(badge_label, planning_.badge());
    request.helm_options.labels.emplace_back(stamp_label, terms_[number].stamp);

    bool has_resolved = false;
    const apply::Listener listener{
        .progress = [&](std::string_view stage, bool is_done) { crew_.tell_progress(stage, id, is_done ? 1 : 0, 1); },
        .final_plan =
            [&](const plan::Plan& /*plan*/) {
              has_resolved = true;
              before_helm();
            },
        .output = [&](std::string_view line) { crew_.tell_output(id, line); }};
    apply::Applied applied;
    try {
      applied = apply::apply(request, &terms_[number].held, connection, listener);
    } catch (const Error& error) {
      // Nobody has reviewed a plan that this very call made. Hooks and controllers do what no forecast tells.
      const std::string& field = error.location().field;
      if (is_reviewed_ || has_resolved || error.code() != ErrorCode::refused || field == "blockers" ||
          field == "fail_on")
        throw;
      crew_.tell_output(id, "the cluster is not as the plan foresaw it, so the release is planned again");
      applied = apply::apply(request, nullptr, connection, listener);
    }
    plan_of(number) = std::move(applied.plan);
    applied_.revisions[number] = applied.revision;
    is_changed_[number] = 1;
    crew_.tell_progress("apply", id, ++changed_, to_change_.size());
  }

  // On the first line, since Helm's own output may follow that.
  Error with_account(const Error& error) const {
    std::vector<std::string> done;
    std::vector<std::string> left;
    for (const std::size_t number : to_change_)
      (is_changed_[number] != 0 ? done : left).push_back(planning_.ids()[number]);
    const auto listed = [](const std::vector<std::string>& ids) { return ids.empty() ? "none" : join(ids, ", "); };
    const auto of_one_release = [](const Error& one) {
      return replace_all(one.message(), "othing was changed", "othing of it was changed");
    };
    std::vector<Error> others;
    for (const Error& other : error.others()) others.push_back(other.with_message(of_one_release(other)));
    std::string message = of_one_release(error);
    const std::size_t end = std::min(message.find('\n'), message.size());
    message.insert(end, concat(" [applied: ", listed(done), "; not applied: ", listed(left), ']'));
    return error.with_message(std::move(message)).with_others(std::move(others));
  }

  const ReleaseSet& set_;
  const Options& options_;
  const Planning& planning_;
  const std::vector<Member>& members_;
  const std::vector<Clearance::Terms> terms_;
  const bool is_reviewed_;
  Crew& crew_;
  const HookRunner hooks_;

  Applied applied_;
  std::vector<std::size_t> to_change_;
  std::vector<char> is_changed_;  // threads write to their own
  std::atomic<std::size_t> changed_ = 0;
};

}  // namespace

Applied apply_set(const ReleaseSet& set, const Options& options, const Connect& connect, const SetPlan* planned,
                  const std::function<void(const SetPlan&)>& announce, Crew& crew) {
  if (!connect) throw Error(ErrorCode::invalid_request, "an apply needs a cluster");
  Planning planning(set, options, connect, planned, crew);
  Clearance clearance = clear_for_apply(set, options, planned, planning, crew);
  announce(clearance.plan);
  check_cancelled();
  return Rollout(set, options, planning, std::move(clearance), planned != nullptr, crew).run();
}

}  // namespace chartplan::set
