#include <array>

#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/request/schema_tables.h"
#include "core/base/helm_version.h"
#include "core/base/remedy.h"
#include "core/release/formats.h"
#include "core/release/stored_json.h"
#include "core/risk/gate.h"

namespace chartplan::capi {
namespace {

// What a host can give besides JSON, so that no field of a request tells of it.
constexpr auto features = std::to_array<std::string_view>(
    {"cancellation", "progress", "cluster_reader", "dry_run", "write", "post_renderer", "final_plan", "output"});

template <typename Names>
Value list_of_names(const Names& names) {
  return release::list_of(names, [](std::string_view name) { return name; });
}

Value describe_helm(const HelmVersion& helm) {
  std::vector<std::string> aliases;
  if (helm.owns_major) aliases.emplace_back(helm.name());
  return Value::of_map({{"version", helm.version},
                        {"aliases", list_of_names(aliases)},
                        {"is_default", &helm == &default_helm_version()},
                        {"applies_server_side", helm.applies_server_side}});
}

Value describe_property(const schema::Property& property) {
  if (property.choices.empty()) return Value::of_map();
  return Value::of_map({{"choices", list_of_names(choices_of(property))}});
}

Value describe_requests() {
  std::vector<Value::Entry> requests;
  for (const schema::Object* request : schema::requests) {
    std::vector<Value::Entry> fields;
    for (const schema::Property& property : request->properties) {
      fields.push_back({property.name, describe_property(property)});
    }
    requests.push_back({request->name, Value::of_map(std::move(fields))});
  }
  return Value::of_map(std::move(requests));
}

// For each interface, the sentence that its reports add for each remedy of a notice. A subject is left as {}.
Value describe_advice(bool is_of_set) {
  std::vector<Value::Entry> interfaces;
  const std::vector<std::string_view> names = choices_of(*schema::context.find("interface"));
  for (std::size_t i = 0; i < names.size(); ++i) {
    const report::Wording wording{static_cast<report::Interface>(i), is_of_set};
    std::vector<Value::Entry> sentences;
    for (const Remedy remedy : remedies_of_notices()) {
      const std::string sentence = wording.sentence_of({remedy, "{}"});
      if (!sentence.empty()) sentences.push_back({name_of(remedy), sentence});
    }
    interfaces.push_back({names[i], Value::of_map(std::move(sentences))});
  }
  return Value::of_map(std::move(interfaces));
}

chartplan_result describe_library() {
  const Value formats = Value::of_map({{"request", CHARTPLAN_FORMAT_VERSION},
                                       {"plan", release::plan_format.version},
                                       {"set_plan", release::set_plan_format.version},
                                       {"memory", release::memory_format.version},
                                       {"state", release::state_format.version}});
  return {.json = result_json({{"version", CHARTPLAN_VERSION},
                               {"helm_versions", release::list_of(helm_versions(), describe_helm)},
                               {"formats", formats},
                               {"report_formats", list_of_names(choices_of(*schema::format.find("format")))},
                               {"fail_on_codes", list_of_names(risk::Gate::codes())},
                               {"requests", describe_requests()},
                               {"advice", describe_advice(/*is_of_set=*/false)},
                               {"advice_in_sets", describe_advice(/*is_of_set=*/true)},
                               {"features", list_of_names(features)}})};
}

}  // namespace
}  // namespace chartplan::capi

const char* chartplan_version() { return CHARTPLAN_VERSION; }

chartplan_error* chartplan_describe(chartplan_result** result) {
  const chartplan_context defaults;
  return chartplan::capi::call(&defaults, nullptr, result, "result", chartplan::capi::describe_library);
}
