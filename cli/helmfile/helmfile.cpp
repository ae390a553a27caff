// `chartplan helmfile`, which picks one of its own commands.
#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "cli/flags/completion.h"
#include "cli/helmfile/commands.h"
#include "cli/helmfile/flags.h"
#include "cli/menu.h"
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

constexpr Menu helmfile_menu{.prefix = "helmfile ",
                             .purpose = "Works on all the releases of a helmfile.",
                             .operands = "[FLAGS]",
                             .commands = helmfile_commands};

bool is_helmfile_command(std::string_view name) { return helmfile_menu.find(name) != nullptr; }

std::string_view counterpart_of_helmfiles(std::string_view name) {
  return name == "diff" ? "plan" : name == "sync" ? "apply" : name == "list" ? "build" : "";
}

// As in helmfile, flags may come before the command. Gives the end if there is none.
std::size_t position_of_command(Arguments words) {
  Flags common("helmfile", "", "");
  HelmfileFlags helmfile;
  helmfile.add_to(common);
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!words[at].starts_with('-')) {
      // It may be the value of a flag that only the command has.
      const bool may_be_value =
          at > 0 && words[at - 1].starts_with('-') && std::ranges::any_of(words.subspan(at + 1), is_helmfile_command);
      if (is_helmfile_command(words[at]) || !may_be_value) return at;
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
  const Command* command = at < words.size() ? helmfile_menu.find(words[at]) : nullptr;
  if (is_completing && (command == nullptr || at + 1 == words.size())) {
    helmfile_menu.offer(words.empty() ? "" : words.back());
    return exit_success;
  }
  if (command != nullptr) {
    std::vector<std::string> rest(arguments.begin(), arguments.end());
    rest.erase(rest.end() - static_cast<std::ptrdiff_t>(words.size() - at));
    return command->run(rest);
  }
  if (at < words.size() && words[at] != "help") helmfile_menu.refuse(words[at], counterpart_of_helmfiles(words[at]));
  const auto asks_for_help = [](const std::string& word) { return word == "help" || word == "--help" || word == "-h"; };
  if (std::ranges::none_of(words, asks_for_help)) throw Failure("a command is needed\n\n" + helmfile_menu.overview());
  print(helmfile_menu.overview());
  return exit_success;
}

}  // namespace chartplan::cli
