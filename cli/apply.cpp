#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/flags/output.h"
#include "cli/flags/plan.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {

int run_apply(Arguments arguments) {
  Flags flags(
      "apply", "NAME CHART",
      "Generates missing values, checks --plan, prints the final plan, and has Helm install exactly that.\n"
      "If the plan is empty, it does nothing. It takes the flags of plan, and needs a cluster and known values.");
  flags.example("Install exactly what was reviewed", "shop ./shop -f production.yaml --plan plan.json --wait");
  flags.example("Apply unless that would expose something", "shop ./shop -f production.yaml --fail-on exposed");
  flags.example("Undo the last upgrade", "shop -n apps --rollback previous");
  OutputFlags output;
  PlanFlags plan;
  output.add_to(flags);
  plan.add_all_to(flags);
  if (!plan.parse(flags, arguments)) return exit_success;
  if (plan.offline || plan.unknown_cluster) {
    throw Failure("apply needs the cluster, so it does not go with --offline, --unknown-cluster or a previous file");
  }
  plan.release.fields.strings("fail_on") = output.fail_on;

  const Library library = plan.release.open_library();
  const std::optional<std::string> planned = plan.read_plan(library);
  const Result result = library.apply(plan.prepare(library), planned,
                                      [&](const char* final_plan) { output.print_plan(library, final_plan); });
  const std::string notes = Json::parse(result.json()).at("notes");
  if (!notes.empty() && !plan.helm.hides_notes()) print_note("NOTES:\n" + notes);
  return output.exit_status(result.has_changes());
}

}  // namespace chartplan::cli
