#include "cli/flags/helm.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/supported.h"

namespace chartplan::cli {
namespace {

double parse_number(const std::string& text) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || !std::isfinite(number)) throw Failure("the value must be a number");
  return number;
}

}  // namespace

Flags::Take HelmFlags::used(const std::string& names, Use use, Flags::Take take) {
  return [this, name = names.substr(names.rfind("--")), use, take = std::move(take)](const std::string& value) {
    given_.emplace(use, name);
    take(value);
  };
}

void HelmFlags::take_wait(const std::string& value) {
  const bool is_strategy = value == "watcher" || value == "legacy";
  fields_.boolean("wait") = is_strategy || (value != "hookOnly" && parse_boolean(value));
  fields_.string("wait_strategy") = is_strategy ? value : "";
}

void HelmFlags::add_to(Flags& flags) {
  const auto add_switch = [&](const std::string& names, const char* field, Use use, const std::string& help) {
    flags.add_optional(names, help, used(names, use, [this, field](const std::string& value) {
                         fields_.boolean(field) = parse_boolean(value);
                       }));
  };
  // As for Helm, a rate of 0 is the default, and one below that has no limit.
  const auto take_rate = [this](const char* field) {
    return [this, field](const std::string& value) {
      constexpr double unlimited = 1'000'000;
      const double rate = parse_number(value);
      numbers_[field] = static_cast<std::uint64_t>(rate < 0 ? unlimited : std::min(std::ceil(rate), unlimited));
      if (rate == 0) numbers_.erase(field);
    };
  };
  const auto take_most = [this](const std::string& value) {
    numbers_["history_max"] = static_cast<std::uint64_t>(std::clamp(parse_number(value), 0.0, 1e9));
  };
  const auto take_label = [this](const std::string& label) {
    const std::size_t equals = label.find('=');
    if (equals == std::string::npos) throw Failure("needs a key and an equals sign");
    labels_[label.substr(0, equals)] = label.substr(equals + 1);
  };
  const auto take_cascade = [this](const std::string& strategy) {
    require_one_of(strategy, choices_of("plan", "cascade")());
    fields_.string("cascade") = strategy;
  };

  flags.group("How apply runs Helm; only the first two change the plan");
  add_switch("--create-namespace", "create_namespace", Use::install, "Create the release's namespace if it is missing");
  add_switch("--force,--force-replace", "force_replace", Use::install, "Replace objects instead of patching them");
  flags.add("--helm", "PROGRAM", "Instead of the helm on PATH", fields_.string("helm"));
  flags.add_optional("-i,--install", "Has no effect: a release that is missing is always installed",
                     [](const std::string& value) {
                       if (!parse_boolean(value)) throw Failure("a release that is missing is always installed");
                     });
  flags.add_optional("--wait", "Wait until the objects are ready; Helm 4 also takes =legacy",
                     [this](const std::string& value) { take_wait(value); });
  add_switch("--wait-for-jobs", "wait_for_jobs", Use::install, "With --wait, also until Jobs are complete");
  flags.add("--timeout", "DURATION", "How long Helm waits for any one thing, such as 5m", fields_.string("timeout"));
  add_switch("--atomic,--rollback-on-failure", "rollback_on_failure", Use::install,
             "Roll back, or uninstall, after a failure");
  add_switch("--cleanup-on-fail", "cleanup_on_fail", Use::install, "Delete the objects that a failed upgrade created");
  add_switch("--force-conflicts", "force_conflicts", Use::install,
             "Take fields from other managers, even if the plan names none");
  add_switch("--disable-openapi-validation", "disable_openapi_validation", Use::install,
             "Do not check objects against the server's schemas");
  flags.add("--history-max", "COUNT", "How many revisions to keep; 0 keeps all",
            used("--history-max", Use::install, take_most));
  flags.add("--description", "TEXT", "A note that helm history shows", fields_.string("description"));
  flags.add("-l,--labels", "KEY=VALUE,...", "Labels for the release's record",
            used("--labels", Use::install, comma_separated(take_label)));
  flags.add("--hide-notes", "Do not print the chart's notes after the apply", hides_notes_);
  add_switch("--keep-history", "keep_history", Use::uninstall, "With --uninstall, keep the release's records");
  flags.add("--cascade", "STRATEGY", "With --uninstall: background, foreground or orphan",
            used("--cascade", Use::uninstall, take_cascade));
  flags.add("--qps", "NUMBER", "How many requests Helm may send in a second", take_rate("qps"));
  flags.add("--burst-limit", "COUNT", "How many it may send in a burst", take_rate("burst_limit"));
}

void HelmFlags::check(bool is_uninstall) const {
  const auto stray = given_.find(is_uninstall ? Use::install : Use::uninstall);
  if (stray == given_.end()) return;
  throw Failure(stray->second + (is_uninstall ? " does not go with --uninstall" : " needs --uninstall"));
}

void HelmFlags::write_into(Json& request) const {
  fields_.write_into(request);
  for (const auto& [field, number] : numbers_) request[field] = number;
  if (!labels_.empty()) request["labels"] = labels_;
  if (request.value("force_replace", false) && request.value("server_side", false))
    throw Failure("--force-replace does not go with --server-side");
}

}  // namespace chartplan::cli
