// The chartplan command: a client of chartplan.h, and of nothing else in the library.
#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/flags/completion.h"
#include "cli/menu.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

constexpr std::array commands{
    Command{"plan", "Show what installing or upgrading a release would change", run_plan},
    Command{"apply", "Have Helm install what the plan shows", run_apply},
    Command{"compare", "Show what a pull request changes, from two charts and their values alone", run_compare},
    Command{"helmfile", "Do the same for all the releases of a helmfile", run_helmfile},
    Command{"template", "Print a chart's manifests, as helm template does", run_template},
    Command{"resolve", "Save a release's state or its frozen chart, and install nothing", run_resolve},
    Command{"explain", "Tell which values and which template line make one field", run_explain},
    Command{"show", "Print a saved plan as text, Markdown or HTML", run_show},
    Command{"diff", "Compare two files of manifests, field by field", run_diff},
    Command{"diff-revisions", "Compare two revisions of a release", run_diff_revisions},
    Command{"canonicalize", "Print manifests in canonical form", run_canonicalize},
    Command{"helm-diff", "What helm diff runs, once the Helm plugin is installed", run_helm_diff},
    Command{"completion", "Print the script by which bash or zsh completes this command", run_completion},
    Command{"version", "Print the version, or what this chartplan supports", run_version},
};

constexpr Menu menu{.prefix = "",
                    .purpose = "chartplan tells what a Helm release will change, and then holds the apply to that.",
                    .operands = "[ARGUMENTS] [FLAGS]",
                    .commands = commands};

std::string overview() {
  return menu.overview() +
         "Exit status: 0 for success, 1 for any error, 2 for changes with --detailed-exitcode, 3 for --fail-on.\n";
}

std::string_view counterpart_of_helms(std::string_view name) {
  return name == "install" || name == "upgrade" || name == "uninstall" || name == "rollback" ? "apply" : "";
}

// `words` are those after the request, up to the cursor. The command's own flags answer for what follows its name.
int complete(std::vector<std::string> words) {
  if (words.empty()) words.emplace_back();
  if (words.size() == 1 || (words.size() == 2 && words[0] == "help")) {
    menu.offer(words.back());
    return exit_success;
  }
  const Command* command = menu.find(words[0]);
  words[0] = completion_request;
  return command != nullptr ? command->run(words) : exit_success;
}

int dispatch(std::vector<std::string> arguments) {
  if (arguments.empty()) throw Failure("a command is needed\n\n" + overview());
  if (arguments[0] == "help" || arguments[0] == "--help" || arguments[0] == "-h") {
    if (arguments.size() == 1) {
      print(overview());
      return exit_success;
    }
    arguments = {arguments[1], "--help"};
  }
  if (arguments[0] == completion_request) return complete({arguments.begin() + 1, arguments.end()});
  if (arguments[0] == "--version") return run_version({});
  if (arguments[0].starts_with('-')) throw Failure("flags go after the command; see chartplan --help");
  const Command* command = menu.find(arguments[0]);
  if (command == nullptr) menu.refuse(arguments[0], counterpart_of_helms(arguments[0]));
  return command->run(Arguments(arguments).subspan(1));
}

}  // namespace
}  // namespace chartplan::cli

int main(int argc, char** argv) {
  using namespace chartplan::cli;
  try {
    return dispatch({argv + std::min(argc, 1), argv + argc});
  } catch (const Gated& refusal) {
    print_error(refusal.what());
    return exit_gated;
  } catch (const std::exception& failure) {
    print_error(failure.what());
    return exit_failure;
  }
}
