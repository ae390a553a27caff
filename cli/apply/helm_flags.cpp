#include "cli/apply/helm_flags.h"

namespace chartplan::cli {

Flags::Take HelmFlags::take(std::string name, Use use) {
  return [this, name = std::move(name), use](const std::string& value) { given_.push_back({name, value, use}); };
}

void HelmFlags::add_to(Flags& flags, const std::string& heading) {
  const auto add_planned = [&](const std::string& names, const std::string& help, bool& is_on) {
    flags.add_optional(
        names, help, [&is_on, pass_on = take(names.substr(names.rfind("--")), Use::install)](const std::string& value) {
          is_on = parse_boolean(value);
          pass_on(value);
        });
  };
  const auto add_switch = [&](const std::string& names, Use use, const std::string& help) {
    flags.add_optional(names, help, take(names.substr(names.rfind("--")), use));
  };
  const auto add_setting = [&](const std::string& names, const std::string& placeholder, Use use,
                               const std::string& help) {
    flags.add(names, placeholder, help, take(names.substr(names.rfind("--")), use));
  };
  flags.group(heading);
  add_planned("--create-namespace", "Create the release's namespace if it is missing", creates_namespace_);
  add_planned("--force,--force-replace", "Replace objects instead of patching them", replaces_);
  add_switch("--wait", Use::both, "Wait until the objects are ready; Helm 4 also takes =STRATEGY");
  add_switch("--wait-for-jobs", Use::install, "With --wait, also until Jobs are complete");
  add_setting("--timeout", "DURATION", Use::both, "How long Helm waits for any one thing, such as 5m");
  add_switch("--atomic,--rollback-on-failure", Use::install, "Roll back, or uninstall, after a failure");
  add_switch("--cleanup-on-fail", Use::install, "Delete the objects that a failed upgrade created");
  add_switch("--force-conflicts", Use::install, "Take fields from other managers, even if the plan names none");
  add_switch("--disable-openapi-validation", Use::install, "Do not check objects against the server's schemas");
  add_setting("--history-max", "COUNT", Use::install, "How many revisions to keep; 0 keeps all");
  add_setting("--description", "TEXT", Use::both, "For helm history");
  add_setting("-l,--labels", "KEY=VALUE", Use::install, "Labels for the release's record");
  add_switch("--keep-history", Use::uninstall, "With --uninstall, keep the release's records");
  add_setting("--cascade", "STRATEGY", Use::uninstall, "With --uninstall: background, foreground or orphan");
  add_setting("--qps", "NUMBER", Use::both, "Helm's requests a second");
  add_setting("--burst-limit", "COUNT", Use::both, "Helm's requests in a burst");
}

void HelmFlags::add_to_planning(Flags& flags) {
  add_to(flags, "As for apply, which passes them on to Helm; only the first two change the plan");
}

void HelmFlags::check(const PlanFlags& plan) const {
  for (const Given& flag : given_) {
    if (flag.use == Use::install && plan.uninstall) throw Failure(flag.name + " does not go with --uninstall");
    if (flag.use == Use::uninstall && !plan.uninstall) throw Failure(flag.name + " needs --uninstall");
  }
  if (replaces_ && plan.server_side == true) throw Failure("--force-replace does not go with --server-side");
}

void HelmFlags::write_into(PlanFlags& plan) const {
  RequestFields& fields = plan.release.fields;
  fields.boolean("create_namespace") = creates_namespace_;
  fields.boolean("force_replace") = replaces_;
  if (replaces_) plan.server_side = false;
}

std::vector<std::string> HelmFlags::for_helm(const HelmDialect& helm, const PlanFlags& plan, bool has_conflicts) const {
  std::vector<std::string> words;
  if (plan.release.no_hooks) words.emplace_back("--no-hooks");
  if (!plan.uninstall) {
    // The values are complete, and a chart's notes often print a password.
    words.insert(words.end(), {"--reset-values", "--hide-notes"});
    if (plan.skip_crds) words.emplace_back("--skip-crds");
    if (plan.take_ownership) words.emplace_back("--take-ownership");
    if (helm.applies_server_side && plan.server_side) {
      words.emplace_back(*plan.server_side ? "--server-side=true" : "--server-side=false");
    }
    if (has_conflicts) words.emplace_back("--force-conflicts");  // the plan showed them, and promised the repair
  }
  for (const auto& [name, value, use] : given_) {
    if (name == "--force-conflicts" && !helm.applies_server_side) continue;  // its patches always win
    std::string word = name;
    if (name == "--rollback-on-failure") word = helm.rollback_flag;
    if (name == "--force-replace") word = helm.replace_flag;
    // Helm 4 warns of --wait=true.
    words.push_back(name == "--wait" && value == "true" ? word : word.append("=").append(value));
  }
  return words;
}

}  // namespace chartplan::cli
