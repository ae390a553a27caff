#include <sys/stat.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/apply/helm.h"
#include "cli/apply/helm_flags.h"
#include "cli/command.h"
#include "cli/flags/output.h"
#include "cli/flags/plan.h"
#include "cli/supported.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

// A pipe can be read only once. Finding it empty, Helm would go on to guess at a cluster.
void keep_piped_kubeconfig(ClusterFlags& cluster, Helm& helm) {
  if (cluster.in_cluster) return;
  const std::string path = cluster.kubeconfig.empty() ? environment_variable("KUBECONFIG") : cluster.kubeconfig;
  struct stat file{};
  if (stat(path.c_str(), &file) == 0 && S_ISFIFO(file.st_mode)) {
    cluster.kubeconfig = helm.hand_over("the kubeconfig", read_input(path));
  }
}

// What is rendered follows --helm-version alone, so that plan and apply agree on any machine. How it is applied must
// be something that both that version and the Helm at hand can do.
void agree_on_apply_method(PlanFlags& plan, const HelmDialect& helm) {
  if (!helm.applies_server_side && plan.server_side == true) {
    throw Failure("--server-side needs Helm 4, and the helm on PATH is Helm " + std::string(helm.major));
  }
  if (!helm.applies_server_side || (!plan.server_side && !applies_server_side(plan.release.helm_version))) {
    plan.server_side = false;
  }
}

bool has_conflicts(const Json& plan) {
  const auto has_some = [](const Json& change) { return !change.at("conflicts").empty(); };
  return std::ranges::any_of(plan.at("changes"), has_some) || std::ranges::any_of(plan.at("crds"), has_some);
}

Mask mask_of(const Json& resolution, const ClusterFlags& cluster) {
  Mask mask;
  mask.add(cluster.token);
  for (const Json& secret : resolution.at("secrets")) mask.add(from_content(secret));
  return mask;
}

}  // namespace

int run_apply(Arguments arguments) {
  Flags flags("apply", "NAME CHART",
              "Draws the generated values, checks --plan, prints the final plan, and has the helm on PATH install\n"
              "exactly that. If the plan is empty, it does nothing.");
  flags.example("Install exactly what was reviewed", "shop ./shop -f production.yaml --plan plan.json --wait");
  flags.example("Apply unless that would expose something", "shop ./shop -f production.yaml --fail-on exposed");
  std::optional<std::string> plan_file;
  OutputFlags output;
  PlanFlags plan;
  HelmFlags passed_on;
  flags.add("--plan", "FILE", "Refuse unless the result is what this saved plan showed",
            [&](const std::string& path) { plan_file = path; });
  output.add_to(flags);
  plan.add_to(flags);
  passed_on.add_to(flags, "Passed on to Helm");
  if (!plan.parse(flags, arguments)) return exit_success;
  passed_on.check(plan);
  passed_on.write_into(plan);
  plan.release.fields.strings("fail_on") = output.fail_on;
  plan.release.fields.boolean("runs_helm") = true;

  Helm helm;
  keep_piped_kubeconfig(plan.cluster, helm);
  agree_on_apply_method(plan, helm.dialect());
  const Library library = plan.release.open_library();
  const std::optional<std::string> planned = plan_file ? std::optional(library.read_text(*plan_file)) : std::nullopt;
  plan.release.source.plan = planned.value_or("");
  const Result result = library.resolve(plan.prepare(library), planned);
  const Json resolution = Json::parse(result.json());
  const auto& final_plan = resolution.at("plan").get_ref<const std::string&>();
  output.print_plan(library, final_plan.c_str());
  if (!result.has_changes()) return exit_success;

  const Json shown = Json::parse(final_plan);
  std::vector<std::string> words = passed_on.for_helm(helm.dialect(), plan, has_conflicts(shown));
  words.insert(words.begin(), plan.uninstall ? "uninstall" : "upgrade");
  words.push_back("--namespace=" + shown.at("release").at("namespace").get<std::string>());
  words.push_back(plan.release.name);
  if (!plan.uninstall) {
    words.insert(words.end(), {helm.hand_over("the frozen chart", result.output()), "--install", "--values",
                               helm.hand_over("the values", resolution.at("values").get<std::string>())});
  }
  helm.run(words, plan.cluster, mask_of(resolution, plan.cluster));

  const std::string notes = shown.at("notes").at("text");
  if (!notes.empty()) print_note("NOTES:\n" + notes);
  return output.exit_status(true);
}

}  // namespace chartplan::cli
