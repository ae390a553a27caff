#include <nlohmann/json.hpp>

#include "cli/helmfile/commands.h"
#include "cli/helmfile/set_flags.h"

namespace chartplan::cli {
namespace {

Set load_base(const HelmfileFlags& helmfile, const Library& library, const std::string& folder) {
  try {
    return helmfile.load_base(library, folder);
  } catch (const Failure& failure) {
    throw Failure(std::string("in the base: ") + failure.what());
  }
}

}  // namespace

int run_helmfile_plan(Arguments arguments) {
  Flags flags("helmfile plan", "",
              "Shows what applying a helmfile would change, each release against the cluster as those before it will\n"
              "leave it. It changes nothing, runs no hook, and prints no secret. Save the plan with -o json.");
  flags.example("What would change in production", "-e production");
  flags.example("Save a plan for helmfile apply --plan", "-e production -o json > plan.json");
  flags.example("What a pull request changes, with no cluster", "-e production --base ../main -o markdown");
  SetPlanFlags plan;
  std::optional<std::string> base;
  bool offline = false;
  bool unknown_cluster = false;
  flags.group("What to plan");
  flags.add("--base", "FOLDER",
            "Compare with another checkout, and read no cluster. The folder stands for\nthe working directory there; a "
            "helmfile's own path will do too",
            [&](const std::string& folder) { base = folder; });
  flags.add("--offline", "Read no cluster: nothing is installed, and lookup finds nothing", offline);
  flags.add("--unknown-cluster", "The clusters are not known yet, so what depends on them is unknown", unknown_cluster);
  flags.add("--destroy", "Plan to uninstall every release, for helmfile destroy --plan",
            plan.set.fields.boolean("destroy"));
  plan.add_to(flags);
  if (!flags.parse(arguments)) return exit_success;
  flags.operands(0, 0);
  if (base == "") throw Failure("--base: the path is empty");
  if (unknown_cluster && (offline || base)) throw Failure("--unknown-cluster does not go with --offline or --base");

  const Library library = plan.set.open_library();
  Json request = plan.request();
  if (!offline && !base)
    request["cluster_settings"] = unknown_cluster ? Json{{"unknown", true}} : plan.cluster.settings();
  plan.set.helmfile.skip_values = plan.set.fields.boolean("destroy");
  const Set head = plan.set.helmfile.load(library);
  const Result result =
      base ? library.compare(load_base(plan.set.helmfile, library, *base), head, request) : library.plan(head, request);
  plan.output.print_plan(library, result.json());
  return plan.output.exit_status(library, result.json(), result.has_changes());
}

}  // namespace chartplan::cli
