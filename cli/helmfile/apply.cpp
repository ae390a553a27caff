#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/flags/plan.h"
#include "cli/helmfile/commands.h"
#include "cli/helmfile/set_flags.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

void ask_to_go_ahead() {
  print_note("Apply these changes? [y/N]");
  std::string answer;
  std::getline(std::cin, answer);
  if (answer != "y" && answer != "yes") throw Failure("the answer was not yes, so nothing was changed");
}

void print_release_notes(const Json& releases) {
  for (const Json& release : releases) {
    const std::string notes = release.at("notes");
    if (!notes.empty()) print_note("NOTES of " + release.at("id").get<std::string>() + ":\n" + notes);
  }
}

int apply_helmfile(Flags& flags, Arguments arguments, bool destroy) {
  SetPlanFlags plan;
  std::optional<std::string> plan_file;
  bool is_interactive = false;
  flags.group("Review");
  flags.add("--plan", "FILE", "Refuse unless the result is what this plan showed",
            [&](const std::string& path) { plan_file = checked_path(path); });
  flags.add("-i,--interactive", "Ask before changing anything", is_interactive);
  plan.add_to(flags);
  if (!flags.parse(arguments)) return exit_success;
  flags.operands(0, 0);

  const Library library = plan.set.open_library();
  Json request = plan.request();
  request.update(
      {{"destroy", destroy}, {"cluster_settings", plan.cluster.settings()}, {"fail_on", plan.output.fail_on}});
  plan.set.helmfile.skip_values = destroy;
  const Set set = plan.set.helmfile.load(library);
  std::optional<std::string> planned;
  if (plan_file) {
    planned = library.read_text(*plan_file);
  } else if (is_interactive) {
    planned = library.plan(set, request).json();  // what was agreed to then holds as a saved plan does
  }
  const Result result = library.apply(set, request, planned, [&](const char* final_plan) {
    plan.output.print_plan(library, final_plan);
    if (is_interactive && Json::parse(final_plan).at("has_changes")) ask_to_go_ahead();
  });
  if (!plan.hide_notes) print_release_notes(Json::parse(result.json()).at("releases"));
  return plan.output.exit_status(result.has_changes());
}

}  // namespace

int run_helmfile_apply(Arguments arguments) {
  Flags flags("helmfile apply", "",
              "Checks every release, prints the plan, and then has Helm apply the releases that change, in the order\n"
              "of their needs. After a failure, the same command goes on from there.");
  flags.example("Apply exactly what was reviewed", "-e production --plan plan.json");
  flags.example("Apply one release, unless that would lose data", "-l name=shop --fail-on volume_deleted");
  return apply_helmfile(flags, arguments, /*destroy=*/false);
}

int run_helmfile_destroy(Arguments arguments) {
  Flags flags("helmfile destroy", "",
              "Prints the plan, and then has Helm uninstall every selected release, each before those that it needs.");
  flags.example("Remove a preview, after asking", "-e preview --interactive");
  return apply_helmfile(flags, arguments, /*destroy=*/true);
}

}  // namespace chartplan::cli
