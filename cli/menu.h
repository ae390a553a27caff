// A choice among commands, as after `chartplan` and after `chartplan helmfile`.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/command.h"

namespace chartplan::cli {

struct Menu {
  std::string_view prefix;  // what stands between `chartplan ` and a command's name
  std::string_view purpose;
  std::string_view operands;
  std::span<const Command> commands;

  // Null if there is none.
  const Command* find(std::string_view name) const;

  std::string overview() const;

  // Offers completion the commands that start so.
  void offer(std::string_view start) const;

  // `counterpart` is the command that does what Helm or helmfile does under that name, or empty.
  [[noreturn]] void refuse(const std::string& name, std::string_view counterpart) const;
};

}  // namespace chartplan::cli
