#include "core/apply/arguments.h"

#include "core/base/strings.h"

namespace chartplan::apply {
namespace {

using resolve::Command;

class Arguments {
 public:
  Arguments(const HelmVersion& helm, const planner::Request& request, const resolve::Resolution& resolution)
      : helm_(helm), request_(request), options_(request.helm_options), instructions_(resolution.instructions) {
    const plan::ReleaseSummary& release = resolution.plan.release;
    const Command command = instructions_.command;
    // Only this way does an install take the place of a release whose history was kept.
    words_ = {std::string(name_of(command == Command::install ? Command::upgrade : command)), release.name};
    if (command == Command::rollback) words_.push_back(concat(release.rollback_to));
    setting("--namespace", release.namespace_name);
    add_for_every_command();
    if (command == Command::uninstall) {
      add_for_uninstall();
    } else {
      add_for_writes();
      if (command != Command::rollback) add_for_chart();
    }
  }

  std::vector<std::string> words() && { return std::move(words_); }

 private:
  void flag(std::string_view name, bool is_on = true) {
    if (is_on) words_.emplace_back(name);
  }
  void setting(std::string_view name, std::string_view value) {
    if (!value.empty()) words_.push_back(concat(name, '=', value));
  }

  void add_for_every_command() {
    flag("--no-hooks", request_.no_hooks);
    const bool has_strategy = helm_.has_wait_strategies && !options_.wait_strategy.empty();
    flag(has_strategy ? "--wait=" + options_.wait_strategy : "--wait", options_.wait);
    setting("--timeout", options_.timeout);
    if (options_.qps > 0) setting("--qps", concat(options_.qps));
    if (options_.burst_limit > 0) setting("--burst-limit", concat(options_.burst_limit));
  }

  void add_for_uninstall() {
    flag("--keep-history");
    setting("--cascade", options_.cascade);
    setting("--description", options_.description);
  }

  void add_for_writes() {
    if (helm_.applies_server_side) setting("--server-side", instructions_.server_side ? "true" : "false");
    flag("--force-conflicts", instructions_.force_conflicts);
    flag(helm_.replace_flag, instructions_.force_replace);
    flag("--wait-for-jobs", options_.wait_for_jobs);
    flag("--cleanup-on-fail", options_.cleanup_on_fail);
    if (options_.history_max) setting("--history-max", concat(*options_.history_max));
  }

  void add_for_chart() {
    flag("--install");
    flag("--reset-values");  // they are complete
    flag("--hide-notes");    // which often print a password
    flag("--create-namespace", request_.create_namespace);
    flag("--skip-crds", request_.skip_crds);
    flag("--take-ownership", request_.take_ownership);
    flag(helm_.rollback_flag, options_.rollback_on_failure);
    flag("--disable-openapi-validation", options_.disable_openapi_validation);
    setting("--description", options_.description);
    for (const auto& [key, value] : options_.labels) setting("--labels", concat(key, '=', value));
  }

  const HelmVersion& helm_;
  const planner::Request& request_;
  const release::HelmOptions& options_;
  const resolve::Instructions& instructions_;
  std::vector<std::string> words_;
};

}  // namespace

std::vector<std::string> helm_arguments(const HelmVersion& helm, const planner::Request& request,
                                        const resolve::Resolution& resolution) {
  return Arguments(helm, request, resolution).words();
}

}  // namespace chartplan::apply
