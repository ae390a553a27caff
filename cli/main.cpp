// The chartplan command: a client of chartplan.h, and of nothing else in the library.
#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/system/heap.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(Arguments);
};

constexpr std::array commands{
    Command{"plan", "Show what installing or upgrading a release would change", run_plan},
    Command{"apply", "Have Helm install what the plan shows", run_apply},
    Command{"template", "Print a chart's manifests, as helm template does", run_template},
    Command{"resolve", "Save a release's state or its frozen chart, and install nothing", run_resolve},
    Command{"show", "Print a saved plan as text, Markdown or HTML", run_show},
    Command{"diff", "Compare two files of manifests, field by field", run_diff},
    Command{"canonicalize", "Print manifests in canonical form", run_canonicalize},
    Command{"version", "Print the version, or what this chartplan supports", run_version},
};

std::string overview() {
  constexpr std::size_t name_width = 14;
  std::string text =
      "chartplan tells what a Helm release will change, and then holds the apply to that.\n\n"
      "Usage: chartplan COMMAND [ARGUMENTS] [FLAGS]\n\nCommands:\n";
  for (const Command& command : commands) {
    text.append("  ").append(command.name).append(name_width - command.name.size(), ' ');
    text.append(command.summary).append("\n");
  }
  return text + "\nchartplan COMMAND --help lists its flags.\n" +
         "Exit status: 0 for success, 1 for any error, 2 for changes if --detailed-exitcode is given.\n";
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
  if (arguments[0] == "--version") return run_version({});
  if (arguments[0].starts_with('-')) throw Failure("flags go after the command; see chartplan --help");
  const auto* command = std::ranges::find(commands, arguments[0], &Command::name);
  if (command == commands.end()) throw Failure("there is no command \"" + arguments[0] + "\"; see chartplan --help");
  return command->run(Arguments(arguments).subspan(1));
}

}  // namespace
}  // namespace chartplan::cli

int main(int argc, char** argv) {
  using namespace chartplan::cli;
  tune_heap();
  try {
    return dispatch({argv + std::min(argc, 1), argv + argc});
  } catch (const std::exception& failure) {
    print_error(failure.what());
    return exit_failure;
  }
}
