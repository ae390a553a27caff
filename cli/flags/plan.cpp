#include "cli/flags/plan.h"

#include <array>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "cli/supported.h"
#include "cli/system/files.h"

namespace chartplan::cli {
namespace {

// Of several, the one that Helm heeds.
const char* old_values_of(const PlanFlags& flags) {
  if (flags.reset_values) return "reset";
  if (flags.reuse_values) return "reuse";
  return flags.reset_then_reuse_values ? "reset_then_reuse" : "reuse_if_none_given";
}

Json request_of(const PlanFlags& flags) {
  Json request = flags.release.request();
  flags.ignore.write_into(request);
  request["uninstall"] = flags.uninstall;
  request["old_values"] = old_values_of(flags);
  request["field_manager"] = "helm";
  request["skip_crds"] = flags.skip_crds;
  request["take_ownership"] = flags.take_ownership;
  if (flags.server_side) request["server_side"] = *flags.server_side;
  request["rollback"] = flags.rollback.has_value();
  if (flags.rollback > 0) request["rollback_to"] = *flags.rollback;
  flags.helm.write_into(request);
  if (!flags.previous_state.empty()) request["previous_state"] = to_content(read_input(flags.previous_state));
  if (!flags.previous_manifests.empty()) {
    request["previous_manifests"] = to_content(read_input(flags.previous_manifests));
  }
  return request;
}

Flags::Take take_path(std::string& target) {
  return [&target](const std::string& path) { target = checked_path(path); };
}

}  // namespace

std::string checked_path(std::string path) {
  if (path.empty()) throw Failure("the path is empty");
  return path;
}

// Not by gmtime(), which reads the machine's time zone first.
std::string date_in_utc() {
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02u", int{date.year()}, unsigned{date.month()},
                unsigned{date.day()});
  return text.data();
}

int parse_revision(const std::string& text) {
  int number = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr != end || number < 1)
    throw Failure("a revision is a whole number from 1, as helm history lists it");
  return number;
}

void PlanFlags::add_all_to(Flags& flags) {
  flags.group("A saved plan");
  flags.add(
      "--plan", "FILE",
      "Take the version of the chart that it had. apply and resolve also\nrefuse unless the result is what it showed",
      [this](const std::string& path) { plan_file = checked_path(path); });
  add_unknowns_to(flags);
  add_to(flags);
  add_stand_ins_to(flags);
  helm.add_to(flags);
}

void PlanFlags::add_to(Flags& flags) {
  release.add_to(flags);
  flags.add("--uninstall", "Remove the release; CHART is not needed", uninstall);
  flags.add(
      "--rollback", "REVISION", "Go back to that revision, or to \"previous\"; CHART and values are not used",
      [this](const std::string& value) { rollback = value == "previous" || value == "0" ? 0 : parse_revision(value); });
  flags.add("--reset-values", "Forget the installed release's values", reset_values);
  flags.add("--reuse-values", "Merge into the installed release's values and its chart's defaults", reuse_values);
  flags.add("--reset-then-reuse-values", "Merge into its values and the new chart's defaults", reset_then_reuse_values);
  flags.add("--force-render", "Render and make a revision even if no input changed",
            release.fields.boolean("force_render"));
  flags.add("--rotate", "PATTERN", "Generate values again: by label, or by the KIND/NAME that holds them",
            release.fields.strings("rotate"));
  flags.add("--redraw", "Replace every generated value, as plain Helm does", release.fields.boolean("redraw"));
  flags.add("--show-old-values", "Show old values that plain Helm applied, though they might be secret",
            release.fields.boolean("show_old_values"));
  flags.add("--omit-unchanged", "Leave the bodies of unchanged objects out of the JSON",
            release.fields.boolean("omit_unchanged"));
  flags.add("--today", "DATE",
            "The date by which to warn of expiring certificates, as in 2031-05-17; the default is today's in UTC",
            release.fields.string("today") = date_in_utc());
  ignore.add_to(flags);
  flags.add_choice("--ignore-hooks", choices_of("plan", "ignore_hooks"), "The hooks whose differences to leave out",
                   release.fields.string("ignore_hooks"));
  flags.add("--post-renderer", "PROGRAM", "Pass the manifests through a program", post_renderer.program);
  flags.add("--post-renderer-args", "ARGUMENT", "One argument for that program", post_renderer.arguments);
  flags.add("--skip-crds", "Do not install the chart's crds/", skip_crds);
  flags.add("--take-ownership", "Take over objects that exist but belong to no release, or to another", take_ownership);
  flags.add_optional("--server-side", "Whether Helm 4 applies on the server: =true, =false or =auto",
                     [this](const std::string& value) {
                       server_side = value == "auto" ? std::nullopt : std::optional(parse_boolean(value));
                     });
  flags.add("--cluster-may-change", "Warn if a new API or object in the cluster would change what the chart renders",
            release.fields.boolean("cluster_may_change"));
  flags.group("Checking Helm's writes");
  flags.add_choice("--server-check", choices_of("plan", "server_check"),
                   "Ask the API server by dry runs, which change nothing. auto, the default,\n"
                   "uses a model where it cannot ask, and required fails there",
                   release.fields.string("server_check") = "auto");
  flags.add("--ignore-blockers", "Let resolve and apply go ahead although Helm is certain to fail",
            release.fields.boolean("ignore_blockers"));
  cluster.add_to(flags);
}

void PlanFlags::add_stand_ins_to(Flags& flags) {
  release.add_capabilities_to(flags);
  flags.add("--offline", "Read no cluster: nothing is installed, and lookup finds nothing", offline);
  flags.add("--previous-state", "FILE", "Compare with what resolve --save-state wrote", take_path(previous_state));
  flags.add("--previous-manifests", "FILE", "Compare with manifests, as template prints them",
            take_path(previous_manifests));
}

void PlanFlags::add_unknowns_to(Flags& flags) {
  release.values.add_unknowns_to(flags);
  flags.add("--unknown-cluster", "The cluster is not known yet, so what depends on it is unknown", unknown_cluster);
}

bool PlanFlags::parse(Flags& flags, Arguments arguments) {
  if (!flags.parse(arguments)) return false;
  const std::vector<std::string>& given = flags.operands(0, 2);
  if (needs_chart() && given.size() < 2 && (plan_file || (given.size() == 1 && given[0].ends_with(".json")))) {
    throw Failure("a plan holds no chart or values, so give NAME, CHART and the plan's flags again, with --plan FILE");
  }
  const std::vector<std::string>& operands = flags.operands(needs_chart() ? 2 : 1, 2);
  release.name = operands.front();
  if (needs_chart()) release.chart = operands.back();
  helm.check(uninstall);

  if (offline && release.fetch_schemas) throw Failure("--fetch-schemas does not go with --offline");
  const int files = int{!previous_state.empty()} + int{!previous_manifests.empty()};
  if (files > 1) throw Failure("--previous-state and --previous-manifests do not go together");
  offline = offline || files > 0;
  if (offline && unknown_cluster) throw Failure("--unknown-cluster does not go with --offline or a previous file");
  return true;
}

std::optional<std::string> PlanFlags::read_plan(const Library& library) {
  if (!plan_file) return std::nullopt;
  return release.source.plan = library.read_text(*plan_file);
}

Release PlanFlags::prepare(const Library& library) const {
  Release prepared{.request = request_of(*this).dump(), .post_renderer = post_renderer};
  if (needs_chart()) prepared.chart = release.load_chart(library);
  if (!offline) prepared.cluster = unknown_cluster ? library.open_cluster({{"unknown", true}}) : cluster.open(library);
  return prepared;
}

}  // namespace chartplan::cli
