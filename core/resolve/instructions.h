// What an installer must be told, so that it does what the plan says. Every installer follows these, and decides
// nothing by itself.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/plan/plan.h"
#include "core/planner/situation.h"

namespace chartplan::resolve {

enum class Command : std::uint8_t { none, install, upgrade, rollback, uninstall };

// As Helm's command has it.
std::string_view name_of(Command command);

struct Instructions {
  Command command = Command::none;
  bool server_side = false;
  bool force_conflicts = false;
  bool force_replace = false;
};

Instructions instructions_for(const planner::Situation& situation, const plan::Plan& plan);

}  // namespace chartplan::resolve
