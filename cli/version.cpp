#include "cli/command.h"
#include "cli/flags/flags.h"
#include "cli/library.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {

int run_version(Arguments arguments) {
  Flags flags("version", "", "Prints the version, or all that this chartplan supports.");
  flags.example("List the Helm versions that charts can be rendered as", "-o json");
  std::string format = "text";
  flags.add_choice("-o,--output", std::vector<std::string>{"text", "json"},
                   "json adds the Helm versions, formats and fields of requests", format);
  flags.overlook_mistakes();  // scripts give it Helm's flags, such as --short and --client
  if (!flags.parse(arguments)) return exit_success;

  print(format == "json" ? describe_library().json() : std::string("chartplan ") + chartplan_version());
  print("\n");
  return exit_success;
}

}  // namespace chartplan::cli
