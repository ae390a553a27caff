// The commands of the Helm plugin, which take the arguments of helm-diff's.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/flags/completion.h"
#include "cli/flags/plan.h"
#include "cli/helm_diff/display.h"
#include "cli/helm_diff/host.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace helm_diff {
namespace {

constexpr const char* program = "helm diff";

// The flags of chartplan plan that mean something where plain Helm applies, and helm-diff's own.
struct UpgradeFlags {
  PlanFlags plan;
  Display display;
  bool allows_install = false;
  bool skips_validation = false;
  bool wants_dns = false;

  void add_to(Flags& flags) {
    flags.add("--allow-unreleased", "Plan an install if there is no such release", allows_install);
    flags.add_optional("--dry-run", "Read no cluster, and plan an install; =server is the same as no flag",
                       [this](const std::string& mode) {
                         require_one_of(mode, {"client", "true", "server", "false", "none"});
                         plan.offline = mode == "client" || mode == "true";
                       });
    flags.add("--disable-validation", "Send no dry runs, and plan an install with no cluster", skips_validation);
    flags.add("--enable-dns", "Gives a warning: getHostByName finds nothing", wants_dns);
    display.add_to(flags);
    flags.add_optional("--three-way-merge", "The live objects are compared too", parse_boolean);
    flags.add_optional("--include-crds", "The chart's crds/ is compared too", parse_boolean);
    plan.add_to(flags);
    plan.release.add_capabilities_to(flags);
    plan.helm.add_to(flags);

    flags.withdraw({"--uninstall", "--rollback", "--force-render", "--rotate", "--redraw", "--today", "--ignore-hooks",
                    "--ignore-blockers", "--cluster-may-change", "--allow-outside-links", "--fetch-schemas",
                    "--is-upgrade", "--helm", "--keep-history", "--cascade", "--install", "--server-side"});
    flags.group("Flags");
    flags.add("-i,--install", "The same as --allow-unreleased", allows_install);
    flags.add_optional("--hide-secret", "Has no effect: Secrets are always masked", parse_boolean);
    flags.add_optional("--render-subchart-notes", "Has no effect: no notes are printed", parse_boolean);
    flags.add("--server-side", "true|false|auto", "Whether Helm 4 will apply on the server",
              [this](const std::string& value) {
                plan.server_side = value == "auto" ? std::nullopt : std::optional(parse_boolean(value));
              });
    if (environment_variable("HELM_DIFF_IGNORE_UNKNOWN_FLAGS") == "true") flags.skip_unknown_flags();
  }
};

Library open_library(const ReleaseFlags& release) {
  return Library({{"interface", "helm_diff"}, {"limits", release.limits}});
}

bool is_installed(const Library& library, const PlanFlags& flags) {
  PlanFlags removal{.release = {.name = flags.release.name, .namespace_name = flags.release.namespace_name},
                    .cluster = flags.cluster,
                    .uninstall = true};
  return library.plan(removal.prepare(library)).has_changes();
}

int run_upgrade(Arguments arguments) {
  Flags flags("upgrade", "NAME CHART",
              "Shows what helm upgrade would change, and prints nothing if that is nothing. Plain Helm\n"
              "replaces generated values, and the plan says so.",
              program);
  flags.example("Exit with 2 if there are changes", "shop ./shop -f production.yaml --install --detailed-exitcode");
  UpgradeFlags upgrade;
  upgrade.add_to(flags);
  PlanFlags& plan = upgrade.plan;
  if (!plan.parse(flags, arguments)) return exit_success;
  if (upgrade.wants_dns) print_warning("no name is looked up, so what a chart gets from getHostByName is empty here");

  follow_helm(plan);
  ReleaseFlags& release = plan.release;
  release.fields.boolean("redraw") = true;
  release.fields.string("ignore_hooks") = release.no_hooks ? "all" : upgrade.display.ignored_hooks();
  release.allow_outside_links = true;
  release.fetch_schemas = true;
  const Library library = open_library(release);
  if (upgrade.skips_validation) {
    // That is asked for where an earlier release is yet to bring the kinds that this one needs.
    plan.offline = plan.offline || (upgrade.allows_install && !is_installed(library, plan));
    release.fields.string("server_check") = "off";
  }
  if (plan.offline) upgrade.allows_install = plan.reset_values = true;

  const Result result = library.plan(plan.prepare(library));
  if (!upgrade.allows_install && Json::parse(result.json()).at("release").at("operation") == "install")
    throw Failure("release: not found; pass --allow-unreleased to plan the install of " + release.name);
  return upgrade.display.show(library, result);
}

// What revision and rollback share.
struct HistoryFlags {
  PlanFlags plan;
  Display display;

  void add_to(Flags& flags) {
    flags.add("-n,--namespace", "NAME", "The release's namespace", plan.release.namespace_name);
    plan.ignore.add_to(flags);
    flags.add("--show-old-values", "Show old values that plain Helm applied, though they might be secret",
              plan.release.fields.boolean("show_old_values"));
    display.add_to(flags);
    plan.cluster.add_to(flags);
  }
};

int run_revision(Arguments arguments) {
  Flags flags("revision", "NAME REVISION [REVISION]",
              "Shows what changed from the earlier revision to the later, which is the newest unless two are given.",
              program);
  flags.example("What has changed since revision 3", "shop 3");
  HistoryFlags history;
  history.add_to(flags);
  if (!flags.parse(arguments)) return exit_success;

  const std::vector<std::string>& operands = flags.operands(2, 3);
  const int first = parse_revision(operands[1]);
  const int last = parse_revision(operands.back());
  PlanFlags& plan = history.plan;
  Json request{{"name", operands[0]},
               {"namespace", plan.release.namespace_name},
               {"before", std::min(first, last)},
               {"guess_secrets", true},
               {"ignore_hooks", history.display.ignored_hooks()}};
  if (operands.size() == 3) request["after"] = std::max(first, last);
  plan.release.fields.write_into(request);
  plan.ignore.write_into(request);
  plan.cluster.in_cluster = plan.cluster.in_cluster || helm_would_use_its_pod(plan.cluster);
  const Library library = open_library(history.plan.release);
  return history.display.show(library, library.diff_revisions(plan.cluster.open(library), request));
}

int run_rollback(Arguments arguments) {
  Flags flags("rollback", "NAME REVISION", "Shows what helm rollback would change.", program);
  flags.example("What going back to revision 3 would change", "shop 3");
  HistoryFlags history;
  history.add_to(flags);
  if (!flags.parse(arguments)) return exit_success;

  const std::vector<std::string>& operands = flags.operands(2, 2);
  PlanFlags& plan = history.plan;
  plan.release.name = operands[0];
  plan.rollback = operands[1] == "0" ? 0 : parse_revision(operands[1]);
  plan.release.fields.string("ignore_hooks") = history.display.ignored_hooks();
  plan.release.fields.string("server_check") = "auto";
  follow_helm(plan);
  const Library library = open_library(history.plan.release);
  return history.display.show(library, library.plan(plan.prepare(library)));
}

int run_plugin_version(Arguments arguments) {
  Flags flags("version", "", "Prints the version of helm-diff whose flags this plugin takes.", program);
  if (flags.parse(arguments)) print("3.15.11+chartplan\n");
  return exit_success;
}

int refuse(Arguments /*arguments*/) {
  throw Failure("helm diff local and helm diff release are not supported; see chartplan compare --help");
}

struct Subcommand {
  std::string_view name;
  int (*run)(Arguments);
};

constexpr std::array subcommands{Subcommand{"upgrade", run_upgrade},   Subcommand{"revision", run_revision},
                                 Subcommand{"rollback", run_rollback}, Subcommand{"version", run_plugin_version},
                                 Subcommand{"local", refuse},          Subcommand{"release", refuse}};

constexpr std::string_view help =
    "Shows what Helm would change, as a plugin in helm-diff's place.\n\n"
    "Usage: helm diff upgrade NAME CHART [FLAGS]\n"
    "       helm diff rollback NAME REVISION [FLAGS]\n"
    "       helm diff revision NAME REVISION [REVISION] [FLAGS]\n"
    "       helm diff version\n\n"
    "Flags:\n  -h,--help  Print this help, or that of a command\n\n"
    "Examples:\n  # The same without Helm's environment\n  chartplan helm-diff upgrade shop ./shop -n apps --install\n";

}  // namespace
}  // namespace helm_diff

int run_helm_diff(Arguments arguments) {
  using helm_diff::Subcommand;
  using helm_diff::subcommands;
  if (arguments.empty() || arguments[0] == "--help" || arguments[0] == "-h") {
    print(helm_diff::help);
    return exit_success;
  }
  // Flags may come before the command's name. With no name it is an upgrade.
  std::vector<std::string> rest(arguments.begin(), arguments.end());
  for (auto word = rest.begin(); word != rest.end(); ++word) {
    if (const auto* named = std::ranges::find(subcommands, *word, &Subcommand::name); named != subcommands.end()) {
      rest.erase(word);
      return named->run(rest);
    }
    const bool may_be_a_value = word != rest.begin() && std::prev(word)->starts_with('-');
    if (!word->starts_with('-') && !may_be_a_value && *word != completion_request) break;
  }
  return helm_diff::run_upgrade(rest);
}

}  // namespace chartplan::cli
