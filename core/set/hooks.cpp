#include "core/set/hooks.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

#include "core/base/budget.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/remote/process.h"

namespace chartplan::set {
namespace {

std::string describe(const Hook& hook, const std::string& id) {
  const std::string name = hook.name.empty() && !hook.command.empty() ? display(hook.command.front()) : hook.name;
  return concat("the ", hook.event, " hook `", name, '`', id.empty() ? "" : " of ", id);
}

// Calls visit(hook, release's id, whether it runs).
void for_each_hook(const ReleaseSet& set, const Options& options, const SetPlan& plan, const auto& visit) {
  const bool has_changes = plan.has_changes();
  for (const Hook& hook : set.hooks) visit(hook, "", runs_at(hook.moment, nullptr, has_changes, options));
  for (const PlannedRelease& planned : plan.releases) {
    const auto release = std::ranges::find(set.releases, planned.id, &Release::id);
    if (release == set.releases.end()) continue;
    for (const Hook& hook : release->hooks)
      visit(hook, planned.id, runs_at(hook.moment, &planned.plan, has_changes, options));
  }
}

// A cancellation is passed on, and the program is then waited for.
std::optional<int> wait_for(remote::Process& process) {
  for (bool is_told = false; !process.has_ended();) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (is_cancelled() && !std::exchange(is_told, true)) process.send(SIGTERM);
  }
  return process.status();
}

}  // namespace

bool runs_at(Moment moment, const plan::Plan* release, bool set_has_changes, const Options& options) {
  if (options.hooks == HookUse::skip) return false;
  switch (moment) {
    case Moment::start:
    case Moment::end: break;
    case Moment::before_changes: return set_has_changes && !options.destroy;
    case Moment::before_install:
    case Moment::after_install: return release != nullptr && release->has_changes() && !options.destroy;
    case Moment::before_uninstall:
    case Moment::after_uninstall: return release != nullptr && release->release.operation == plan::Operation::uninstall;
  }
  return set_has_changes;
}

void list_hooks(const ReleaseSet& set, const Options& options, SetPlan& plan) {
  for_each_hook(set, options, plan, [&](const Hook& hook, const std::string& id, bool runs) {
    PlannedHook& listed = plan.hooks.emplace_back(PlannedHook{id, hook.name, hook.event});
    for (const Value& word : hook.command) listed.command.push_back(display(word));
    listed.is_known = std::ranges::none_of(hook.command, has_holes);
    listed.runs = runs;
    if (hook.moment != Moment::start) return;
    plan.warnings.push_back(
        {NoticeCode::hook_not_run,
         concat("A plan does not run ", describe(hook, id), ". If it makes charts or values, run it yourself first."),
         id});
  });
}

void check_hooks(const ReleaseSet& set, const Options& options, const SetPlan& plan) {
  for_each_hook(set, options, plan, [&](const Hook& hook, const std::string& id, bool runs) {
    const auto require = [&](bool holds, std::string_view complaint, Remedy remedy = Remedy::none) {
      if (holds || !runs) return;
      throw Error(ErrorCode::refused, concat(describe(hook, id), complaint, ". Nothing was changed"),
                  {.field = "hooks"})
          .advising(remedy);
    };
    require(options.hooks == HookUse::run, " would run, and hooks are neither allowed nor skipped",
            Remedy::allow_hooks);
    require(!hook.command.empty(), " has no command");
    require(std::ranges::none_of(hook.command, has_holes), " has an argument that is unknown");
    require(std::ranges::none_of(hook.command, has_secrets),
            " has a secret in its arguments, which every user of this machine could read; have it read the secret from "
            "the environment or a file");
  });
}

HookRunner::HookRunner(const ReleaseSet& set, const Options& options, apply::Mask mask, Crew& crew)
    : environment_(set.environment), mask_(std::move(mask)), crew_(crew) {
  environment_.insert(options.hook_environment.begin(), options.hook_environment.end());
}

void HookRunner::run(const std::vector<Hook>& hooks, Moment moment, const std::string& id) const {
  for (const Hook& hook : hooks) {
    if (hook.moment == moment) run_one(hook, id);
  }
}

void HookRunner::run_one(const Hook& hook, const std::string& id) const {
  check_cancelled();
  const remote::MemoryFile input("input");
  remote::MemoryFile output("output");
  remote::Invocation invocation{
      .environment = {environment_.begin(), environment_.end()},
      .files = {{STDIN_FILENO, input.number()}, {STDOUT_FILENO, output.number()}, {STDERR_FILENO, output.number()}},
      .folder = hook.folder};
  for (const Value& word : hook.command) invocation.arguments.push_back(display(word));

  crew_.tell_output(id, concat("running ", describe(hook, "")));
  remote::Process process(std::move(invocation), ErrorCode::helm);
  const std::optional<int> status = wait_for(process);
  const std::string printed = mask_.strike_from(output.read_new());
  if ((hook.shows_output || status != 0) && !trim_space(printed).empty()) {
    for (const std::string_view line : split(trim_trailing_space(printed), "\n")) crew_.tell_output(id, line);
  }
  if (status == 0) return;
  check_cancelled();
  throw Error(ErrorCode::helm, concat(describe(hook, ""), status ? concat(" exited with status ", *status)
                                                                 : " ended, and its status cannot be had"));
}

}  // namespace chartplan::set
