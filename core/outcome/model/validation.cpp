#include "core/outcome/model/validation.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <set>

#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/manifest/built_in_types.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"
#include "core/manifest/quantity.h"
#include "core/outcome/model/field_rules.h"
#include "core/outcome/model/walk.h"
#include "core/value/marks.h"

namespace chartplan::outcome {
namespace {

// An item without its first key, or with a hole in one, is like no other.
void check_unique(const std::vector<Place>& items, std::initializer_list<std::string_view> keys, Findings& findings) {
  std::set<std::string> seen;
  for (const Place& item : items) {
    const std::optional<std::string> key = manifest::reveal_key(item.value, {keys.begin(), keys.size()});
    if (key && !seen.insert(*key).second) findings.add(item[*keys.begin()].cause("is the same as an earlier item's"));
  }
}

void check_one_of(const Place& place, const manifest::Schema& schema, bool needs_one, Findings& findings) {
  std::vector<std::string_view> given;
  int certain = 0;
  for (const auto& [key, value] : entries_of(place.value)) {
    if (!schema.is_alternative(key.string())) continue;
    given.push_back(key.string());
    certain += is_set(value) ? 1 : 0;
  }
  if (given.size() > 1) findings.add(place.cause(concat("may have only one of ", join(given, " and "))), certain > 1);
  if (given.empty() && needs_one)
    findings.add(place.cause(concat("needs one of ", replace_all(schema.alternatives, " ", ", "))));
}

void check_resources(const Place& resources, Findings& findings) {
  const auto amount = [](const Value& value) { return manifest::Quantity::parse(text_of(value).value_or("")); };
  for (const auto& [name, value] : entries_of(resources.value["requests"])) {
    const auto request = amount(value);
    const auto limit = amount(resources.value["limits"][name.string()]);
    if (request && limit && limit->is_less_than(*request))
      findings.add(resources["requests"][name.string()].cause("is more than its limit"));
  }
}

void check_container(const Place& container, Findings& findings) {
  check_unique(container["ports"].items(), {"name"}, findings);
  check_unique(container["volumeMounts"].items(), {"mountPath"}, findings);
  const Place security = container["securityContext"];
  if (text_of(security.value["privileged"]) == "true" &&
      text_of(security.value["allowPrivilegeEscalation"]) == "false") {
    findings.add(security.cause("may not be privileged while allowPrivilegeEscalation is false"));
  }
  for (const std::string_view probe : {"livenessProbe", "startupProbe"}) {
    const Place threshold = container[probe]["successThreshold"];
    if (threshold.value.is_number() && threshold.value.number() != 1) findings.add(threshold.cause("must be 1"));
  }
}

std::vector<Place> containers_of(const Place& pod) {
  std::vector<Place> containers = pod["containers"].items();
  std::ranges::move(pod["initContainers"].items(), std::back_inserter(containers));
  return containers;
}

void check_pod_spec(const Place& pod, Findings& findings) {
  check_unique(containers_of(pod), {"name"}, findings);
  check_unique(pod["volumes"].items(), {"name"}, findings);
  const Value& grace = pod.value["terminationGracePeriodSeconds"];
  for (const Place& container : containers_of(pod)) {
    const Place sleep = container["lifecycle"]["preStop"]["sleep"]["seconds"];
    if (grace.is_number() && sleep.value.is_number() && sleep.value.number() > grace.number() && grace.number() >= 0) {
      findings.add(sleep.cause("is longer than terminationGracePeriodSeconds"));
    }
  }
}

void check_mounts(const Place& pod, const Value& claims, Findings& findings) {
  if (pod["volumes"].value.is_unknown() || claims.is_unknown()) return;
  std::set<std::optional<std::string>> names;
  for (const Value& volume : pod.value["volumes"].items()) names.insert(text_of(manifest::field_of(volume, "name")));
  for (const Value& claim : claims.items())
    names.insert(text_of(manifest::field_of(manifest::field_of(claim, "metadata"), "name")));
  if (names.contains(std::nullopt)) return;  // which may be any
  for (const Place& container : containers_of(pod)) {
    for (const Place& mount : container["volumeMounts"].items()) {
      const Place name = mount["name"];
      if (!has_holes(name.value) && !names.contains(text_of(name.value)))
        findings.add(name.cause("names no volume of the pod"));
    }
  }
}

void check_restart_policy(const Place& spec, bool restarts_always, Findings& findings) {
  const Place policy = spec["template"]["spec"]["restartPolicy"];
  const std::optional<std::string> text = text_of(policy.value);
  if (!text || (restarts_always ? text == "Always" : text == "Never" || text == "OnFailure")) return;
  findings.add(policy.cause(restarts_always ? "must be Always" : "must be Never or OnFailure"));
}

void check_controller(const Place& spec, Findings& findings) {
  check_restart_policy(spec, /*restarts_always=*/true, findings);
  check_labels_and_annotations(spec["template"]["metadata"], findings);
  if (is_empty_map(spec.value["selector"])) findings.add(spec["selector"].cause("may not be empty"));
  for (const auto& [key, value] : entries_of(spec.value["selector"]["matchLabels"])) {
    const Place label = spec["template"]["metadata"]["labels"][key.string()];
    if (!has_holes(value) && !has_holes(label.value) && !manifest::same_content(value, label.value)) {
      findings.add(label.cause("does not match the selector"));
    }
  }
}

void check_job(const Place& spec, Findings& findings) {
  check_restart_policy(spec, /*restarts_always=*/false, findings);
  check_labels_and_annotations(spec["template"]["metadata"], findings);
}

void check_strategy(const Place& strategy, Findings& findings) {
  const std::optional<std::string> type = text_of(strategy.value["type"]);
  const Place rolling = strategy["rollingUpdate"];
  if (type == "RollingUpdate" || rolling.value.is_nil()) return;
  findings.add(rolling.cause("may be set only while the type is RollingUpdate, and the cluster keeps it from before"),
               type && is_set(rolling.value));
}

void check_address_families(const Place& spec, Findings& findings) {
  const std::vector<Place> addresses = spec["clusterIPs"].items();
  const std::span<const Value> families = spec.value["ipFamilies"].items();
  for (std::size_t i = 0; i < std::min(addresses.size(), families.size()); ++i) {
    const std::string address = text_of(addresses[i].value).value_or("");
    const std::optional<std::string> family = text_of(families[i]);
    if ((family == "IPv4" && contains(address, ":")) ||
        (family == "IPv6" && contains(address, ".") && !contains(address, ":")))
      findings.add(addresses[i].cause("is not of the family that ipFamilies has in that place"));
  }
}

void check_service(const Place& spec, Findings& findings) {
  const std::optional<std::string> type = text_of(spec.value["type"]);
  const std::optional<std::string> address = text_of(spec.value["clusterIP"]);
  const std::vector<Place> ports = spec["ports"].items();
  const bool may_be_headless = address.value_or("None") == "None" || !spec.value["clusterIPs"].is_nil();
  if (spec.value["ports"].is_nil() && type && type != "ExternalName" && !may_be_headless)
    findings.add(spec["ports"].cause("is required"));
  if (address == "None" && (type == "NodePort" || type == "LoadBalancer"))
    findings.add(spec["clusterIP"].cause("may not be None for this type"));
  if (type == "ExternalName" && spec.value["externalName"].is_nil())
    findings.add(spec["externalName"].cause("is required"));
  if (type == "ClusterIP" && spec.value["externalIPs"].is_nil() && is_set(spec.value["externalTrafficPolicy"])) {
    findings.add(spec["externalTrafficPolicy"].cause("may be set only for a Service that is reached from outside"));
  }
  check_address_families(spec, findings);
  check_unique(ports, {"name"}, findings);
  check_unique(ports, {"port", "protocol"}, findings);
  const bool has_several = std::ranges::count_if(ports, [](const Place& port) { return port.value.is_map(); }) > 1;
  for (const Place& port : ports) {
    if (has_several && port["name"].value.is_nil())
      findings.add(port["name"].cause("is required if there are several ports"));
    if (type == "ClusterIP" && is_set(port.value["nodePort"]))
      findings.add(port["nodePort"].cause("may not be set for type ClusterIP"));
  }
}

void check_data(const Place& object, Findings& findings) {
  constexpr std::size_t most_bytes = std::size_t{1024} * 1024;
  const bool is_secret = text_of(object.value["kind"]) == "Secret";
  std::size_t bytes = 0;
  for (const std::string_view field : {"data", "binaryData"}) {
    check_data_keys(object[field], findings);
    for (const auto& entry : entries_of(object.value[field])) {
      const std::string text = text_of(entry.value).value_or("");
      bytes += is_secret || field == "binaryData" ? from_base64(text).value_or("").size() : text.size();
    }
  }
  if (bytes > most_bytes) findings.add(object["data"].cause("must be at most 1 MiB in all"));

  constexpr auto required_keys = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"kubernetes.io/tls", "tls.crt"},
       {"kubernetes.io/tls", "tls.key"},
       {"kubernetes.io/dockerconfigjson", ".dockerconfigjson"}});
  for (const auto& [type, key] : required_keys) {
    const Place entry = object["data"][key];
    if (text_of(object.value["type"]) == type && entry.value.is_nil())
      findings.add(entry.cause("is required for this type"));
  }
}

void check_claim(const Place& spec, Findings& findings) {
  const Place size = spec["resources"]["requests"]["storage"];
  if (size.value.is_nil()) findings.add(size.cause("is required"));
}

void check_autoscaler(const Place& spec, Findings& findings) {
  const Value& least = spec.value["minReplicas"];
  const Value& most = spec.value["maxReplicas"];
  if (least.is_number() && most.is_number() && most.number() < least.number())
    findings.add(spec["maxReplicas"].cause("is less than minReplicas"));
}

void check_ingress(const Place& ingress, Findings& findings) {
  const Place spec = ingress["spec"];
  const Value& rules = spec.value["rules"];
  if (!spec.value.is_unknown() && spec.value["defaultBackend"].is_nil() && !rules.is_unknown() && rules.items().empty())
    findings.add(spec.cause("needs rules or a defaultBackend"));
}

struct TypeRule {
  std::string_view type;
  void (*check)(const Place&, Findings&);
};

constexpr auto type_rules = std::to_array<TypeRule>({
    {"AutoscalerSpec", check_autoscaler},
    {"ClaimSpec", check_claim},
    {"ConfigMap", check_data},
    {"Container", check_container},
    {"DaemonSetSpec", check_controller},
    {"DeploymentSpec", check_controller},
    {"DeploymentStrategy", check_strategy},
    {"Ingress", check_ingress},
    {"JobSpec", check_job},
    {"PodSpec", check_pod_spec},
    {"Resources", check_resources},
    {"Secret", check_data},
    {"ServiceSpec", check_service},
    {"StatefulSetSpec", check_controller},
    {"StatefulSetStrategy", check_strategy},
});

class Validator {
 public:
  Validator(const Value& object, int minor) : object_(object), minor_(minor) {}

  Findings run() && {
    check_name(object_, is_known_version(), findings_);
    check_labels_and_annotations(object_["metadata"], findings_);
    walk(object_, manifest::schema_of(object_.value), [&](const Place& place, const manifest::Schema& schema) {
      if (schema.name == "PodSpec") check_pod(place, schema);
      if (schema.name == "PodSpec" || (place.value.is_list() && place.field() == "spec.volumeClaimTemplates"))
        return false;
      return check(place, schema, findings_);
    });
    return std::move(findings_);
  }

 private:
  bool is_known_version() const { return minor_ <= manifest::newest_known_minor; }

  bool check(const Place& place, const manifest::Schema& schema, Findings& findings) const {
    if (!place.value.is_map()) return true;
    check_fields(place, schema, is_known_version(), findings);
    const bool needs_one = schema.name == "Probe" || schema.name == "Handler" || schema.name == "ValueSource";
    if (!schema.alternatives.empty()) check_one_of(place, schema, needs_one && is_known_version(), findings);
    const auto* rule = std::ranges::find(type_rules, schema.name, &TypeRule::type);
    if (rule != type_rules.end()) rule->check(place, findings);
    return true;
  }

  // Older servers store a StatefulSet without a look at its pod, and fail only to make the pods.
  void check_pod(const Place& pod, const manifest::Schema& schema) {
    constexpr int first_to_check_stateful_pods = 34;
    Findings found;
    walk(pod, schema, [&](const Place& place, const manifest::Schema& type) { return check(place, type, found); });
    check_mounts(pod, object_.value["spec"]["volumeClaimTemplates"], found);
    const bool is_checked = text_of(object_.value["kind"]) != "StatefulSet" || minor_ >= first_to_check_stateful_pods;
    for (release::Cause& cause : found.certain) findings_.add(std::move(cause), is_checked);
    for (release::Cause& cause : found.possible) findings_.add(std::move(cause), false);
  }

  Place object_;
  int minor_;
  Findings findings_;
};

}  // namespace

Findings validate(const Value& object, int minor) { return Validator(object, minor).run(); }

}  // namespace chartplan::outcome
