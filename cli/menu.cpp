#include "cli/menu.h"

#include <algorithm>
#include <vector>

#include "cli/flags/completion.h"
#include "cli/flags/spelling.h"

namespace chartplan::cli {

const Command* Menu::find(std::string_view name) const {
  const auto found = std::ranges::find(commands, name, &Command::name);
  return found != commands.end() ? &*found : nullptr;
}

std::string Menu::overview() const {
  std::size_t widest = 0;
  for (const Command& command : commands) widest = std::max(widest, command.name.size());
  const std::string call = "chartplan " + std::string(prefix) + "COMMAND ";
  std::string text = std::string(purpose) + "\n\nUsage: " + call + std::string(operands) + "\n\nCommands:\n";
  for (const Command& command : commands) {
    text.append("  ").append(command.name).append(widest + 2 - command.name.size(), ' ');
    text.append(command.summary).append("\n");
  }
  return text + "\n" + call + "--help has its flags, and examples.\n";
}

void Menu::offer(std::string_view start) const {
  for (const Command& command : commands) offer_word(start, command.name, command.summary);
}

void Menu::refuse(const std::string& name, std::string_view counterpart) const {
  std::vector<std::string> names;
  for (const Command& command : commands) names.emplace_back(command.name);
  const std::string program = "chartplan " + std::string(prefix);
  throw Failure("there is no command \"" + std::string(prefix) + name + "\"" +
                (counterpart.empty() ? suggestion_for(name, names, "see " + program + "--help")
                                     : "; use " + program + std::string(counterpart)));
}

}  // namespace chartplan::cli
