#include "core/compare/manifests.h"
#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/plan.h"
#include "capi/request/content.h"
#include "capi/request/release.h"
#include "capi/request/schema_tables.h"
#include "core/base/strings.h"
#include "core/manifest/canonical.h"
#include "core/release/stored_json.h"
#include "core/value/pointer.h"
#include "core/value/redacted.h"
#include "core/yaml/yaml.h"

namespace chartplan::capi {
namespace {

compare::ManifestText read_manifest_text(const Field& field) {
  return {.name = std::string(field.value()["file"].string_or(field.path())), .yaml = read_text(field)};
}

Value canonical_entry(const Value& object, const Value& shown) {
  const manifest::Identity identity = manifest::identity_of(object);
  return Value::of_map(
      {{"api_version", identity.api_version},
       {"kind", identity.kind},
       {"namespace", identity.namespace_},
       {"name", identity.name},
       {"object", shown},
       {"sensitive", release::list_of(marked_fields(object), [](const MarkedField& field) { return field.pointer; })}});
}

chartplan_result canonicalize_manifests(const char* json) {
  Fields request = Fields::of_request(json, "request", schema::canonicalize);
  const Field manifests = request["manifests"];
  const std::string default_namespace = request["namespace"].string();
  const bool reveal_secrets = request["reveal_secrets"].boolean();
  request.refuse_others();

  std::vector<Value> entries;
  std::string documents;
  for (const Value& unsorted : compare::canonical_objects(read_manifest_text(manifests), default_namespace)) {
    const Value object = manifest::sort_merged_lists(unsorted);
    const Value shown = reveal_secrets ? reveal(object) : redact(object).plain();
    entries.push_back(canonical_entry(object, shown));
    append(documents, "---\n", yaml::write(shown));
  }
  return {.json = result_json({{"objects", Value::of_list(std::move(entries))}}), .output = std::move(documents)};
}

chartplan_result diff_manifests(const char* json) {
  Fields request = Fields::of_request(json, "request", schema::diff);
  const Field before = request["before"];
  const Field after = request["after"];
  const std::string default_namespace = request["namespace"].string();
  const manifest::IgnoreRules ignore(read_ignore_rules(request["ignore"]));
  request.refuse_others();

  const compare::ManifestText old_side = read_manifest_text(before);
  const compare::ManifestText new_side = read_manifest_text(after);
  return result_of(compare::compare_manifests(old_side, new_side, default_namespace, ignore));
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_canonicalize(const chartplan_context* context, const char* request,
                                        const chartplan_control* control, chartplan_result** result) {
  return capi::call(context, control, result, "result", [&] { return capi::canonicalize_manifests(request); });
}

chartplan_error* chartplan_diff(const chartplan_context* context, const char* request, const chartplan_control* control,
                                chartplan_result** result) {
  return capi::call(context, control, result, "result", [&] { return capi::diff_manifests(request); });
}
