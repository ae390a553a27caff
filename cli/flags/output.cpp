#include "cli/flags/output.h"

#include <nlohmann/json.hpp>

#include "cli/system/terminal.h"

namespace chartplan::cli {

void OutputFlags::add_to(Flags& flags) {
  flags.group("Output");
  flags.add_choice("-o,--output", {"text", "json", "markdown", "html"}, "The default is text", format);
  flags.add_choice("--colour,--color", {"auto", "always", "never"}, "auto: on a terminal, unless NO_COLOR is set",
                   colour);
  flags.add("--detailed-exitcode", "Exit with 2 if there are changes", detailed_exitcode);
}

void OutputFlags::print_plan(const Library& library, const char* plan) const {
  if (format == "json") {
    print(plan);
    print("\n");
    return;
  }
  const bool is_coloured = colour == "always" || (colour == "auto" && terminal_wants_colour());
  print(library.format(plan, {{"format", format}, {"color", is_coloured}}).output());
}

}  // namespace chartplan::cli
