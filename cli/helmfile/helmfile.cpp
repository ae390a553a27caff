// `chartplan helmfile`, which picks one of its own commands.
#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "cli/advice.h"
#include "cli/flags/completion.h"
#include "cli/flags/spelling.h"
#include "cli/helmfile/commands.h"
#include "cli/helmfile/flags.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

constexpr std::array helmfile_commands{
    Command{"plan", "Show what an apply would change, or what a pull request changes", run_helmfile_plan},
    Command{"apply", "Check every release, and then have Helm apply each in its turn", run_helmfile_apply},
    Command{"destroy", "Uninstall the releases, the last first", run_helmfile_destroy},
    Command{"template", "Print the releases' manifests, as helmfile template does", run_helmfile_template},
    Command{"build", "Print the releases with their values", run_helmfile_build},
};

const Command* helmfile_command_named(std::string_view name) {
  const auto* found = std::ranges::find(helmfile_commands, name, &Command::name);
  return found != helmfile_commands.end() ? found : nullptr;
}

std::string helmfile_overview() {
  constexpr std::size_t name_width = 12;
  std::string text =
      "Works on all the releases of a helmfile.\n\nUsage: chartplan helmfile COMMAND [FLAGS]\n\nCommands:\n";
  for (const Command& command : helmfile_commands) {
    text.append("  ").append(command.name).append(name_width - command.name.size(), ' ');
    text.append(command.summary).append("\n");
  }
  return text + "\nchartplan helmfile COMMAND --help has its flags, and examples.\n";
}

[[noreturn]] void refuse_helmfile_command(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : helmfile_commands) names.emplace_back(command.name);
  const std::string ours = name == "diff" ? "plan" : name == "sync" ? "apply" : name == "list" ? "build" : "";
  throw Failure("there is no command \"helmfile " + name + "\"" +
                (ours.empty() ? suggestion_for(name, names, "see chartplan helmfile --help")
                              : "; see chartplan helmfile " + ours + " --help"));
}

// As in helmfile, flags may come before the command. Gives the end if there is none.
std::size_t position_of_command(Arguments words) {
  Flags common("helmfile", "", "");
  HelmfileFlags helmfile;
  helmfile.add_to(common);
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!words[at].starts_with('-')) {
      // It may be the value of a flag that only the command has.
      const bool may_be_value = at > 0 && words[at - 1].starts_with('-') &&
                                std::ranges::any_of(words.subspan(at + 1), helmfile_command_named);
      if (helmfile_command_named(words[at]) != nullptr || !may_be_value) return at;
    } else if (common.takes_next_word(words[at])) {
      ++at;
    }
  }
  return words.size();
}

}  // namespace

int run_helmfile(Arguments arguments) {
  const bool is_completing = !arguments.empty() && arguments[0] == completion_request;
  const Arguments words = arguments.subspan(is_completing ? 1 : 0);
  const std::size_t at = position_of_command(words);
  const Command* command = at < words.size() ? helmfile_command_named(words[at]) : nullptr;
  if (is_completing && (command == nullptr || at + 1 == words.size())) {
    for (const Command& each : helmfile_commands)
      offer_word(words.empty() ? "" : words.back(), each.name, each.summary);
    return exit_success;
  }
  if (command != nullptr) {
    std::vector<std::string> rest(arguments.begin(), arguments.end());
    rest.erase(rest.end() - static_cast<std::ptrdiff_t>(words.size() - at));
    try {
      return command->run(rest);
    } catch (const Gated&) {
      throw;
    } catch (const Failure& failure) {
      throw Failure(in_helmfile_words(failure.what()));
    }
  }
  if (at < words.size() && words[at] != "help") refuse_helmfile_command(words[at]);
  const auto asks_for_help = [](const std::string& word) { return word == "help" || word == "--help" || word == "-h"; };
  if (std::ranges::none_of(words, asks_for_help)) throw Failure("a command is needed\n\n" + helmfile_overview());
  print(helmfile_overview());
  return exit_success;
}

}  // namespace chartplan::cli
