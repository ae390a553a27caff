#include "core/outcome/model/field_rules.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/base/strings.h"

namespace chartplan::outcome {
namespace {

struct Format {
  std::size_t longest;
  bool allows_capitals;
  std::string_view inner_signs;  // allowed, but at neither end

  bool fits(std::string_view text) const {
    const auto is_letter_or_digit = [&](char c) { return is_alnum(c) && (allows_capitals || c < 'A' || c > 'Z'); };
    return !text.empty() && text.size() <= longest && is_letter_or_digit(text.front()) &&
           is_letter_or_digit(text.back()) &&
           std::ranges::all_of(text, [&](char c) { return is_letter_or_digit(c) || contains(inner_signs, {&c, 1}); });
  }

  std::string demand() const {
    return concat("must be at most ", longest, allows_capitals ? " letters" : " lower-case letters",
                  " or digits, with any of `", inner_signs, "` between them");
  }
};

constexpr Format dns_label{63, false, "-"};
constexpr Format dns_name{253, false, "-."};
constexpr Format port_name{15, false, "-"};
constexpr Format label_part{63, true, "-_."};

struct NameRule {
  std::string_view kinds;
  Format format;
};

constexpr auto name_rules = std::to_array<NameRule>({
    {"Namespace Service", dns_label},
    {"CronJob", {52, false, "-."}},
    {"ConfigMap DaemonSet Deployment HorizontalPodAutoscaler Ingress Job NetworkPolicy PersistentVolumeClaim Pod "
     "ReplicaSet Secret ServiceAccount StatefulSet StorageClass",
     dns_name},
});

// Fields and choices have spaces between them.
struct FieldRule {
  std::string_view type;
  std::string_view fields;
  bool is_required = false;
  std::string_view choices;
  const Format* format = nullptr;
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
};

constexpr FieldRule required(std::string_view type, std::string_view fields) { return {type, fields, true}; }
constexpr FieldRule choice(std::string_view type, std::string_view field, std::string_view choices) {
  return {.type = type, .fields = field, .choices = choices};
}
constexpr FieldRule spelled(std::string_view type, std::string_view field, const Format& format) {
  return {.type = type, .fields = field, .format = &format};
}
constexpr FieldRule at_least(double least, std::string_view type, std::string_view fields) {
  return {.type = type, .fields = fields, .least = least};
}
constexpr FieldRule port_number(std::string_view type, std::string_view fields) {
  return {.type = type, .fields = fields, .least = 1, .most = 65535};
}

constexpr auto field_rules = std::to_array<FieldRule>({
    required("ClaimSpec", "accessModes"),
    required("ClaimVolume", "claimName"),
    required("ConfigMapVolume", "name"),
    required("Container", "name image"),
    required("CronJobSpec", "schedule"),
    required("DaemonSetSpec", "selector"),
    required("DeploymentSpec", "selector"),
    required("HostPath", "path"),
    required("IngressPath", "pathType"),
    required("KeyReference", "name key"),
    required("Mount", "name mountPath"),
    required("OptionalReference", "name"),
    required("PodSpec", "containers"),
    required("RoleReference", "kind name"),
    required("Rule", "verbs"),
    required("SecretVolume", "secretName"),
    required("StatefulSetSpec", "selector"),
    required("StorageClass", "provisioner"),
    required("Subject", "kind name"),
    required("Variable", "name"),
    required("Volume", "name"),

    choice("Container", "imagePullPolicy", "Always IfNotPresent Never"),
    choice("ContainerPort", "protocol", "SCTP TCP UDP"),
    choice("CronJobSpec", "concurrencyPolicy", "Allow Forbid Replace"),
    choice("DaemonSetStrategy", "type", "OnDelete RollingUpdate"),
    choice("DeploymentStrategy", "type", "Recreate RollingUpdate"),
    choice("HttpGet", "scheme", "HTTP HTTPS"),
    choice("IngressPath", "pathType", "Exact ImplementationSpecific Prefix"),
    choice("PodSpec", "dnsPolicy", "ClusterFirst ClusterFirstWithHostNet Default None"),
    choice("RoleReference", "kind", "ClusterRole Role"),
    choice("ServicePort", "protocol", "SCTP TCP UDP"),
    choice("ServiceSpec", "type", "ClusterIP ExternalName LoadBalancer NodePort"),
    choice("StatefulSetSpec", "podManagementPolicy", "OrderedReady Parallel"),
    choice("Subject", "kind", "Group ServiceAccount User"),

    spelled("Container", "name", dns_label),
    spelled("ContainerPort", "name", port_name),
    spelled("PodSpec", "serviceAccountName", dns_name),
    spelled("ServicePort", "name", dns_label),
    spelled("Volume", "name", dns_label),

    at_least(0, "DeploymentSpec", "replicas minReadySeconds revisionHistoryLimit"),
    at_least(0, "JobSpec", "parallelism completions backoffLimit"),
    at_least(0, "Probe", "initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold"),
    at_least(0, "StatefulSetSpec", "replicas minReadySeconds"),
    at_least(1, "AutoscalerSpec", "maxReplicas"),
    port_number("ContainerPort", "containerPort hostPort"),
    port_number("HttpGet", "port"),
    port_number("ServicePort", "port targetPort nodePort"),
    port_number("TcpSocket", "port"),
});

bool is_word_of(std::string_view words, std::string_view word) {
  return std::ranges::count(split(words, " "), word) > 0;
}

void check_rule(const Place& place, const FieldRule& rule, bool is_known_version, Findings& findings) {
  const std::optional<std::string> text = text_of(place.value);
  if (!text) return;
  if (text->empty()) {
    if (rule.is_required) findings.add(place.cause("is required"));
  } else if (!rule.choices.empty() && !is_word_of(rule.choices, *text)) {
    findings.add(place.cause(concat("must be one of ", replace_all(rule.choices, " ", ", "))), is_known_version);
  } else if (rule.format != nullptr && !rule.format->fits(*text)) {
    findings.add(place.cause(rule.format->demand()), is_known_version);
  } else if (place.value.is_number() && place.value.number() < rule.least) {
    findings.add(place.cause(concat("must be at least ", static_cast<int>(rule.least))));
  } else if (place.value.is_number() && place.value.number() > rule.most) {
    findings.add(place.cause(concat("must be at most ", static_cast<int>(rule.most))));
  }
}

bool is_qualified_name(std::string_view key) {
  const std::vector<std::string_view> parts = split(key, "/");
  return parts.size() <= 2 && label_part.fits(parts.back()) && (parts.size() == 1 || dns_name.fits(parts.front()));
}

}  // namespace

void check_fields(const Place& place, const manifest::Schema& schema, bool is_known_version, Findings& findings) {
  for (const FieldRule& rule : field_rules) {
    if (rule.type != schema.name) continue;
    for (const std::string_view field : split(rule.fields, " "))
      check_rule(place[field], rule, is_known_version, findings);
  }
}

void check_name(const Place& object, bool is_known_version, Findings& findings) {
  const Place metadata = object["metadata"];
  if (metadata["name"].value.is_nil() && metadata["generateName"].value.is_nil())
    findings.add(metadata["name"].cause("is required"));
  for (const NameRule& rule : name_rules) {
    if (is_word_of(rule.kinds, text_of(object.value["kind"]).value_or(""))) {
      check_rule(metadata["name"], {.format = &rule.format}, is_known_version, findings);
    }
  }
}

void check_labels_and_annotations(const Place& metadata, Findings& findings) {
  constexpr std::size_t most_annotation_bytes = std::size_t{256} * 1024;
  constexpr std::string_view bad_key =
      "is not a valid key: a name of at most 63 characters, perhaps after a domain and `/`";
  const Place labels = metadata["labels"];
  for (const auto& [key, value] : entries_of(labels.value)) {
    if (!value.is_unknown() && !is_qualified_name(key.string())) findings.add(labels[key.string()].cause(bad_key));
    check_rule(labels[key.string()], {.format = &label_part}, true, findings);
  }
  const Place annotations = metadata["annotations"];
  std::size_t bytes = 0;
  for (const auto& [key, value] : entries_of(annotations.value)) {
    if (value.is_unknown()) continue;
    if (!is_qualified_name(ascii_lower(key.string()))) findings.add(annotations[key.string()].cause(bad_key));
    bytes += key.string().size() + text_of(value).value_or("").size();
  }
  if (bytes > most_annotation_bytes) findings.add(annotations.cause("must be at most 256 KiB in all"));
}

void check_data_keys(const Place& data, Findings& findings) {
  for (const auto& [key, value] : entries_of(data.value)) {
    const std::string_view name = key.string();
    const bool fits = !name.empty() && name.size() <= dns_name.longest && name != "." && !name.starts_with("..") &&
                      std::ranges::all_of(name, [](char c) { return is_alnum(c) || c == '-' || c == '_' || c == '.'; });
    if (!fits)
      findings.add(data[name].cause("is not a valid key: letters, digits, `-`, `_` and `.`"), !value.is_unknown());
  }
}

}  // namespace chartplan::outcome
