#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/request/schema_tables.h"
#include "capi/request/values.h"
#include "core/helmfile/read.h"
#include "core/release/stored_json.h"
#include "core/value/marks.h"
#include "core/value/pointer.h"
#include "core/yaml/yaml.h"

namespace chartplan::capi {
namespace {

std::map<std::string, Value, std::less<>> read_variables(const Field& list) {
  std::map<std::string, Value, std::less<>> variables;
  const std::vector<chart::Placement> settings = read_each(list, read_setting);
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (eventual_kind(settings[i].value) != Kind::string) list.items()[i].refuse("must be a string");
    variables[settings[i].path] = settings[i].value;
  }
  return variables;
}

helmfile::Options read_helmfile_options(const char* json) {
  using helmfile::UnselectedNeeds;
  Fields request = Fields::of_optional_request(json, "request", schema::helmfile);
  const Field content = request["content"];
  helmfile::Options options{
      .file = request["file"].string(),
      .environment = request["environment"].string(),
      .namespace_name = request["namespace"].string(),
      .kube_context = request["kube_context"].string(),
      .content = content.is_set() ? std::optional(content.bytes()) : std::nullopt,
      .directory = request["directory"].string(),
      .chart = request["chart"].string(),
      .selectors = request["selectors"].strings(),
      .unselected_needs = request["unselected_needs"].choice<UnselectedNeeds>({{"skip", UnselectedNeeds::skip},
                                                                               {"include", UnselectedNeeds::include},
                                                                               {"refuse", UnselectedNeeds::refuse}}),
      .allow_no_matching_release = request["allow_no_matching_release"].boolean(),
      .skip_values = request["skip_values"].boolean(),
      .values_files = request["state_values_files"].strings(),
      .values = read_each(request["state_values"], read_values_document),
      .set_string = request["state_values_set_string"].strings(),
      .set = request["state_values_set"].strings(),
      .placements = read_each(request["set_state_values"], read_setting),
      .sensitive_paths = request["sensitive_state_paths"].strings(),
      .variables = read_variables(request["environment_variables"]),
      .sensitive_variables = request["sensitive_variables"].strings(),
      .guess_secrets = request["guess_secrets"].boolean(),
      .allow_exec = request["allow_exec"].boolean(),
      .unknown_secrets = request["unknown_secrets"].boolean(),
      .sops = request["sops"].string()};
  request.refuse_others();
  return options;
}

// In the spelling of Helm 4.
std::vector<std::string> flags_of(const set::Flags& flags) {
  const release::HelmOptions& options = flags.options;
  std::vector<std::string> labels;
  for (const auto& [key, label] : options.labels) labels.push_back(concat(key, '=', label));
  std::vector<std::string> words;
  for (const auto& [name, is_on] : std::initializer_list<std::pair<const char*, bool>>{
           {"--cleanup-on-fail", options.cleanup_on_fail},
           {"--create-namespace", flags.create_namespace},
           {"--disable-openapi-validation", options.disable_openapi_validation},
           {"--force-conflicts", options.force_conflicts},
           {"--force-replace", flags.force_replace},
           {"--no-hooks", flags.no_hooks},
           {"--reset-values", !flags.reuse_values},
           {"--reuse-values", flags.reuse_values},
           {"--rollback-on-failure", options.rollback_on_failure},
           {"--skip-crds", flags.skip_crds},
           {"--skip-schema-validation", flags.skip_schema_validation},
           {"--take-ownership", flags.take_ownership},
           {"--wait", options.wait && options.wait_strategy.empty()},
           {"--wait-for-jobs", options.wait_for_jobs}}) {
    if (is_on) words.emplace_back(name);
  }
  for (const auto& [name, value] : std::initializer_list<std::pair<const char*, std::string>>{
           {"--description", options.description},
           {"--history-max", options.history_max ? concat(*options.history_max) : ""},
           {"--labels", join(labels, ",")},
           {"--server-side", flags.server_side ? (*flags.server_side ? "true" : "false") : ""},
           {"--timeout", options.timeout},
           {"--wait", options.wait_strategy}}) {
    if (!value.empty()) words.push_back(concat(name, '=', value));
  }
  return words;
}

Value describe_release(const set::Release& release, const report::Wording& wording) {
  if (helmfile::is_untold(release)) throw Error(*release.refusal);
  const Value marked = chart::merge_user_values(release.values, default_helm_version());
  const Value values = reveal(marked);
  Pointers unknown;
  for (const MarkedField& field : marked_fields(values)) unknown.insert(field.pointer);
  const auto as_label = [](const std::string& /*pointer*/, const Value& old) {
    return Value(display(old.is_map() ? Value(unknown_label) : old));
  };
  const auto as_text = [](const std::string& text) { return text; };
  std::vector<Value::Entry> labels;
  for (const auto& [key, label] : release.labels) labels.push_back({key, label});
  Value described = Value::of_map({{"id", release.id},
                                   {"name", release.target.name},
                                   {"namespace", release.target.namespace_name},
                                   {"kube_context", release.target.kube_context},
                                   {"chart", release.chart_name},
                                   {"version", release.version_name},
                                   {"needs", release::list_of(release.needs, as_text)},
                                   {"installed", release.installed},
                                   {"flags", release::list_of(flags_of(release.flags), as_text)},
                                   {"labels", Value::of_map(std::move(labels))},
                                   {"values", rewrite(values, unknown, as_label)},
                                   {"unknown_values", release::list_of(unknown, as_text)},
                                   {"sensitive_values", release::list_of(pointers_to_secrets(marked), as_text)}});
  if (release.refusal) described.map().set("unsupported", wording.message_of(*release.refusal));
  return described;
}

chartplan_result describe_set(const set::ReleaseSet& set, const report::Wording& wording) {
  const auto as_message = [&](const Notice& warning) { return wording.message_of(warning); };
  const Value releases = release::list_of(set.releases, [&](const set::Release& release) {
    const SeparateSteps for_each_release;
    return describe_release(release, wording);
  });
  return {.json = result_json({{"releases", releases}, {"warnings", release::list_of(set.warnings, as_message)}}),
          .output = yaml::write_pretty(Value::of_map(
              {{"releases", yaml::read_json(yaml::write_json(releases), yaml::JsonNumbers::keep_integers)}}))};
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_set_load_helmfile(const chartplan_context* context, const char* request,
                                             chartplan_set** set) {
  return capi::call_for_set(context, set, "set", [&](const chartplan_context& /*unused*/) {
    return chartplan_set{chartplan::helmfile::read(capi::read_helmfile_options(request))};
  });
}

chartplan_error* chartplan_set_describe(const chartplan_context* context, const chartplan_set* set,
                                        chartplan_result** result) {
  return capi::call_for_set(context, result, "result", [&](const chartplan_context& of_set) {
    return capi::describe_set(capi::required(set, "set")->set, of_set.wording);
  });
}

void chartplan_set_free(chartplan_set* set) { const std::unique_ptr<chartplan_set> owned(set); }
