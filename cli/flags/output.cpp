#include "cli/flags/output.h"

#include <nlohmann/json.hpp>

#include "cli/supported.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

// The library's reports, and after the first the plan itself.
std::vector<std::string> output_formats() {
  std::vector<std::string> formats = choices_of("format", "format")();
  formats.insert(formats.begin() + 1, "json");
  return formats;
}

Json report_options(const OutputFlags& flags) {
  const bool is_coloured = flags.colour == "always" || (flags.colour == "auto" && terminal_wants_colour());
  return {{"format", flags.format}, {"detail", flags.detail}, {"color", is_coloured}, {"page", true}};
}

}  // namespace

void OutputFlags::add_to(Flags& flags, const std::string& colour_names) {
  flags.group("Output");
  flags.add_choice("-o,--output", output_formats, "The default is text", format, /*sure_choice=*/"json");
  flags.add_choice("--detail", choices_of("format", "detail"), "The first screen, the changes folded (default), or all",
                   detail);
  flags.add_choice(colour_names, {"auto", "always", "never"}, "auto: on a terminal, unless NO_COLOR is set", colour);
  flags.add("--detailed-exitcode", "Exit with 2 if there are changes", detailed_exitcode);
  flags.add_choices("--fail-on", "CODE,...", fail_on_codes,
                    "Exit with 3, and change nothing, if the plan has such a risk or warning,\n"
                    "such as volume_deleted. any-risk is every risk, and blocked every blocker",
                    fail_on);
}

int OutputFlags::exit_status(const Library& library, const char* plan, bool has_changes) const {
  if (fail_on.empty()) return exit_status(has_changes);
  const Json notices = Json::parse(library.gate(plan, {{"fail_on", fail_on}}).json()).at("notices");
  for (const Json& notice : notices) {
    print_note("Failing on " + notice.at("code").get<std::string>() + ": " + notice.at("message").get<std::string>());
  }
  return notices.empty() ? exit_status(has_changes) : exit_gated;
}

void OutputFlags::print_plan(const Library& library, const char* plan) const {
  if (format == "json") {
    print(plan);
    print("\n");
    return;
  }
  print(library.format(plan, report_options(*this)).output());
}

void OutputFlags::print_plans(const Library& library, const std::vector<std::string>& plans,
                              const std::vector<std::string>& titles) const {
  if (format == "json" || plans.size() == 1) {
    for (const std::string& plan : plans) print_plan(library, plan.c_str());
  } else {
    print(library.format_many(plans, titles, report_options(*this)).output());
  }
}

}  // namespace chartplan::cli
