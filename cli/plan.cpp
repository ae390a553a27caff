#include "cli/flags/plan.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/flags/output.h"
#include "cli/system/exit.h"

namespace chartplan::cli {

int run_plan(Arguments arguments) {
  Flags flags("plan", "NAME CHART",
              "Shows what installing or upgrading a release would change. It changes nothing in the cluster, and\n"
              "prints no secret. Save the plan with -o json, for apply --plan.");
  flags.example("What would change in the cluster", "shop ./shop -n apps -f production.yaml");
  flags.example("Save a plan in which one value is not known yet",
                "shop ./shop -f production.yaml --unknown database.host -o json > plan.json");
  flags.example("Fail a pipeline that would lose data",
                "shop ./shop -f production.yaml --fail-on volume_deleted,secret_regenerated");
  PlanFlags plan;
  OutputFlags output;
  output.add_to(flags);
  plan.add_all_to(flags);
  if (!plan.parse(flags, arguments)) return exit_success;

  const Library library = plan.release.open_library();
  plan.read_plan(library);
  const Release release = plan.prepare(library);
  const Result result = library.plan(release);
  output.print_plan(library, result.json());
  return exit_at_once(output.exit_status(library, result.json(), result.has_changes()));
}

int run_show(Arguments arguments) {
  Flags flags("show", "FILE...",
              "Prints plans that were saved with -o json. Several make one report, whose Markdown fits one\ncomment on "
              "GitHub. - is standard input.");
  flags.example("Make one comment for a pull request", "plans/*.json -o markdown > comment.md");
  flags.example("Exit with 3 if the plan has a risk", "plan.json --fail-on any-risk");
  OutputFlags output;
  output.add_to(flags);
  if (!flags.parse(arguments)) return exit_success;

  const Library library;
  const std::vector<std::string>& files = flags.operands(1, std::numeric_limits<std::size_t>::max());
  std::vector<std::string> plans;
  bool has_changes = false;
  for (const std::string& file : files) {
    std::string& plan = plans.emplace_back(library.read_text(file));
    plan.erase(plan.find_last_not_of("\r\n") + 1);
    try {
      has_changes = library.format(plan.c_str(), {{"detail", "summary"}}).has_changes() || has_changes;
    } catch (const Failure& failure) {
      if (files.size() == 1) throw;
      throw Failure(file + ": " + failure.what());
    }
  }
  output.print_plans(library, plans, files);
  int status = exit_success;
  for (const std::string& plan : plans)
    status = std::max(status, output.exit_status(library, plan.c_str(), has_changes));
  return status;
}

}  // namespace chartplan::cli
