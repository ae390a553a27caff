#include "core/resolve/instructions.h"

#include <algorithm>

#include "core/plan/names.h"

namespace chartplan::resolve {
namespace {

Command command_for(const plan::ReleaseSummary& release) {
  if (release.operation == plan::Operation::none) return Command::none;
  if (release.operation == plan::Operation::uninstall) return Command::uninstall;
  if (release.rollback_to > 0) return Command::rollback;
  return release.operation == plan::Operation::install ? Command::install : Command::upgrade;
}

bool has_conflicts(const plan::Plan& plan) {
  const auto has_some = [](const plan::Change& change) { return !change.conflicts.empty(); };
  return std::ranges::any_of(plan.changes, has_some) || std::ranges::any_of(plan.crds, has_some, &plan::Crd::change);
}

}  // namespace

std::string_view name_of(Command command) {
  return plan::spelled("none", "install", "upgrade", "rollback", "uninstall").at(static_cast<std::size_t>(command));
}

Instructions instructions_for(const planner::Situation& situation, const plan::Plan& plan) {
  const planner::Request& request = situation.request;
  const bool server_side = request.server_side.value_or(situation.server_side);
  // A plan that shows a conflict has promised the repair. A patch needs no force: it always wins.
  return {.command = command_for(plan.release),
          .server_side = server_side,
          .force_conflicts = server_side && (request.helm_options.force_conflicts || has_conflicts(plan)),
          .force_replace = request.force_replace};
}

}  // namespace chartplan::resolve
