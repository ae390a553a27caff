#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/flags/output.h"
#include "cli/flags/plan.h"
#include "cli/system/files.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

struct SaveFlags {
  std::string state;
  std::string chart;
  std::string values;

  void add_to(Flags& flags) {
    flags.group("What to save; these files hold secrets");
    flags.add("--save-state", "FILE", "The release after the apply, for --previous-state", state);
    flags.add("--save-chart", "FILE", "The frozen chart, a .tgz file for helm upgrade --install --reset-values", chart);
    flags.add("--save-values", "FILE", "The values to install it with", values);
  }

  // The state goes last, so that a run that fails can be repeated.
  void save(const Json& resolution, std::string_view frozen_chart) const {
    if (frozen_chart.empty() && !(chart.empty() && values.empty())) {
      print_note("There is nothing to install, so no chart or values were saved.");
    } else {
      if (!chart.empty()) write_secret_file(chart, frozen_chart);
      if (!values.empty()) write_secret_file(values, resolution.at("values").get<std::string>());
    }
    if (!state.empty()) write_secret_file(state, resolution.at("state").get<std::string>());
  }
};

}  // namespace

int run_resolve(Arguments arguments) {
  Flags flags("resolve", "NAME CHART",
              "Does all that apply does before it runs Helm: generates missing values, checks --plan, and prints\n"
              "the final plan. It saves the result in files, and changes nothing in the cluster.");
  flags.example("Save a state, for plan --previous-state", "shop ./shop --offline --save-state state.json");
  flags.example("Freeze a chart, to run Helm yourself",
                "shop ./shop --plan plan.json --save-chart shop.tgz --save-values values.json");
  SaveFlags save;
  OutputFlags output;
  PlanFlags plan;
  save.add_to(flags);
  output.add_to(flags);
  plan.add_all_to(flags);
  if (!plan.parse(flags, arguments)) return exit_success;
  if (plan.rollback && !save.state.empty()) throw Failure("--save-state does not go with --rollback");
  plan.release.fields.strings("fail_on") = output.fail_on;

  const Library library = plan.release.open_library();
  const std::optional<std::string> planned = plan.read_plan(library);
  const Result result = library.resolve(plan.prepare(library), planned);
  const Json resolution = Json::parse(result.json());
  save.save(resolution, result.output());
  output.print_plan(library, resolution.at("plan").get<std::string>().c_str());
  return output.exit_status(result.has_changes());
}

}  // namespace chartplan::cli
