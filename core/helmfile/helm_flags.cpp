#include "core/helmfile/helm_flags.h"

#include <algorithm>
#include <array>

#include "core/base/numbers.h"
#include "core/base/remedy.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/helmfile/files.h"
#include "core/value/truth.h"

namespace chartplan::helmfile {
namespace {

constexpr std::int64_t default_history = 10;

std::string seconds_in(const Node& field) {
  const std::int64_t seconds = field.number().value_or(0);
  return seconds != 0 ? concat(seconds, 's') : "";
}

bool is_asked_for(const Node& field) {
  return !field.items().empty() || (!field.value().is_nil() && known_truth(field.value()) != false);
}

// Null if the argument is no such switch.
bool* switch_named(std::string_view name, set::Release& made) {
  set::Flags& flags = made.flags;
  const std::array<std::pair<std::string_view, bool*>, 19> switches{{
      {"--atomic", &flags.options.rollback_on_failure},
      {"--cleanup-on-fail", &flags.options.cleanup_on_fail},
      {"--create-namespace", &flags.create_namespace},
      {"--devel", &made.chart.wanted.devel},
      {"--disable-openapi-validation", &flags.options.disable_openapi_validation},
      {"--force", &flags.force_replace},
      {"--force-conflicts", &flags.options.force_conflicts},
      {"--force-replace", &flags.force_replace},
      {"--insecure-skip-tls-verify", &made.chart.settings.access.tls.skip_verify},
      {"--no-hooks", &flags.no_hooks},
      {"--plain-http", &made.chart.settings.plain_http},
      {"--reuse-values", &flags.reuse_values},
      {"--rollback-on-failure", &flags.options.rollback_on_failure},
      {"--skip-crds", &flags.skip_crds},
      {"--skip-schema-validation", &flags.skip_schema_validation},
      {"--take-ownership", &flags.take_ownership},
      {"--verify", &made.chart.verify},
      {"--wait", &flags.options.wait},
      {"--wait-for-jobs", &flags.options.wait_for_jobs},
  }};
  const auto* const found = std::ranges::find(switches, name, &std::pair<std::string_view, bool*>::first);
  return found != switches.end() ? found->second : nullptr;
}

// False if it is not supported. `value` is what follows `=`, or else the next word if that is no flag.
bool take_argument(std::string_view name, std::string_view value, set::Release& made) {
  release::HelmOptions& options = made.flags.options;
  const bool is_boolean = value.empty() || value == "true" || value == "false";
  if (bool* const target = switch_named(name, made); target != nullptr && is_boolean) {
    *target = value != "false";
  } else if (name == "--wait") {
    options.wait = true;
    options.wait_strategy = value;
  } else if (name == "--server-side" && (is_boolean || value == "auto")) {
    made.flags.server_side = is_boolean ? std::optional(value != "false") : std::nullopt;
  } else if (name == "--timeout") {
    options.timeout = value;
  } else if (name == "--description") {
    options.description = value;
  } else if (name == "--kube-context") {
    made.target.kube_context = value;
  } else if (const auto number = parse_uint(value, 10); number && name == "--history-max") {
    options.history_max = number;
  } else {
    return name == "--debug" || name == "--reset-values" || name == "--hide-notes" || name == "--install";
  }
  return true;
}

// The first fault, if there is one.
std::optional<Error> take_arguments(const Node& list, set::Release& made) {
  std::vector<std::pair<std::string, const Node*>> words;
  for (const Node& item : list.items()) {
    const std::string text = item.text();
    for (const std::string_view word : split(text, " ")) {
      if (!word.empty()) words.emplace_back(word, &item);
    }
  }
  std::optional<Error> fault;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Node& item = *words[i].second;
    std::string_view value = words[i].first;
    const std::string_view name = take_while(value, [](char c) { return c != '='; });
    if (!take_prefix(value, "=") && i + 1 < words.size() && !words[i + 1].first.starts_with('-'))
      value = words[++i].first;
    if (take_argument(name, value, made) || fault) continue;
    fault = item.place().error(concat(name.starts_with('-') ? name : "this argument",
                                      " is not supported; remove it, or leave this release to helmfile"));
  }
  return fault;
}

void refuse_unsupported(const State& state, const Release& release) {
  for (const std::string_view name : {"adopt", "enableDNS", "postRenderer", "recreatePods", "updateStrategy"}) {
    if (const Node& field = release.setting(state, name); is_asked_for(field))
      field.refuse("this field is not supported; remove it, or leave this release to helmfile");
  }
  if (const Node& mode = release.setting(state, "trackMode"); is_asked_for(mode) && mode.text() != "helm") {
    mode.refuse("this field is not supported, unless it is `helm`; remove it, or leave this release to helmfile");
  }
}

// The release's own setting wins over its repository's, and that over the default.
void set_provenance(remote::charts::Source& chart, const State& state, const Release& release,
                    const Repository* repository) {
  const Node& defaults = state.fields["helmDefaults"];
  const Node& of_repository = repository != nullptr ? repository->fields : defaults;
  chart.verify =
      release.fields["verify"].flag().value_or(of_repository["verify"].is_on() || defaults["verify"].is_on());
  for (const Node* fields : {&defaults, &of_repository, &release.fields}) {
    if (const std::string path = (*fields)["keyring"].text(); !path.empty())
      chart.keyring = path_from(state.folder, path);
  }
}

std::vector<std::pair<std::string, std::string>> synced_labels(const Release& release) {
  constexpr std::array<std::string_view, 6> helms{"name", "owner", "status", "version", "createdAt", "modifiedAt"};
  std::vector<std::pair<std::string, std::string>> labels;
  for (const auto& [key, label] : release.labels) {
    if (std::ranges::count(helms, key) == 0)
      labels.emplace_back(key, release.fields["labels"][key].with_value(label).text());
  }
  return labels;
}

}  // namespace

void set_flags(set::Release& made, const State& state, const Release& release, const Repository* repository) {
  const Node& defaults = state.fields["helmDefaults"];
  const auto setting = [&](std::string_view name) -> const Node& { return release.setting(state, name); };
  // For a few fields, a release's `false` does not count.
  const auto is_on_in_either = [&](std::string_view name) {
    return release.fields[name].is_on() || defaults[name].is_on();
  };
  const auto own_or_states = [&](std::string_view name) -> const Node& {
    return is_asked_for(release.fields[name]) ? release.fields[name] : state.fields[name];
  };
  const bool waits_for_deletion = setting("deleteWait").is_on();
  made.flags = {
      .create_namespace = setting("createNamespace").flag().value_or(true),
      .reuse_values = setting("reuseValues").is_on(),
      .force_replace = setting("force").is_on(),
      .take_ownership = is_on_in_either("takeOwnership"),
      .skip_crds = defaults["skipCRDs"].is_on(),
      .skip_schema_validation = is_on_in_either("skipSchemaValidation"),
      .options = {.wait = setting("wait").is_on(),
                  .wait_for_jobs = setting("waitForJobs").is_on(),
                  .timeout = seconds_in(setting("timeout")),
                  .rollback_on_failure = setting("atomic").is_on(),
                  .cleanup_on_fail = setting("cleanupOnFail").is_on(),
                  .force_conflicts = setting("forceConflicts").is_on(),
                  .disable_openapi_validation = setting("disableOpenAPIValidation").is_on(),
                  .history_max = std::max<std::int64_t>(setting("historyMax").number().value_or(default_history), 0),
                  .description = release.fields["description"].text()},
      .uninstall_options = {.wait = waits_for_deletion,
                            .timeout = waits_for_deletion ? seconds_in(setting("deleteTimeout")) : "",
                            .cascade = setting("cascade").text()},
      .kube_version = own_or_states("kubeVersion").text(),
      .api_versions = own_or_states("apiVersions").texts()};
  if (is_on_in_either("syncReleaseLabels")) made.flags.options.labels = synced_labels(release);
  set_provenance(made.chart, state, release, repository);

  const std::array faults{take_arguments(defaults["syncArgs"], made), take_arguments(defaults["args"], made)};
  for (const std::optional<Error>& fault : faults) {
    if (fault) throw Error(*fault);
  }
  if (made.flags.force_replace && made.flags.options.force_conflicts) {
    release.fields.refuse("`force` and `forceConflicts` do not go together");
  }
  refuse_unsupported(state, release);
}

void warn_of_unheeded(Reading& reading, const Node& fields) {
  if (is_asked_for(fields["helmBinary"]))
    reading.warn(fields["helmBinary"].place(), "has no effect here", Remedy::helm_program);
  for (const std::string_view name : {"suppressDiff", "suppressOutputLineRegex"}) {
    if (is_asked_for(fields[name])) reading.warn(fields[name].place(), "has no effect here: a plan shows every change");
  }
}

}  // namespace chartplan::helmfile
