// The fields of built-in kinds that hold quantities, bytes, dictionaries or merged lists. Only kinds.cpp includes this.
#pragma once

#include <array>

#include "core/manifest/schema.h"

namespace chartplan::manifest::schemas {

using Field = Schema::Field;
using Merge = Schema::Merge;
using Type = Schema::Type;

// A field's name as a template argument, so that a type can be declared in one expression.
template <std::size_t Size>
struct Name {
  // NOLINTNEXTLINE(*-avoid-c-arrays): that is the type of a string literal
  constexpr Name(const char (&literal)[Size]) : text(std::to_array(literal)) {}
  std::array<char, Size> text;
};

template <Name name, const Schema& schema>
struct F {
  static constexpr Field field{{name.text.data(), name.text.size() - 1}, &schema};
};

template <typename... Fields>
inline constexpr std::array<Field, sizeof...(Fields)> fields_of{Fields::field...};
template <typename... Fields>
inline constexpr Schema structure{.fields = fields_of<Fields...>};
template <const Schema& item>
inline constexpr Schema list_of{.element = &item};

inline constexpr Schema custom{.type = Type::custom};
inline constexpr Schema quantity{.type = Type::quantity};
inline constexpr Schema bytes{.type = Type::bytes};
inline constexpr Schema text{.type = Type::text};
inline constexpr Schema texts{.type = Type::dictionary, .element = &text};
inline constexpr Schema quantities{.type = Type::dictionary, .element = &quantity};
inline constexpr Schema blobs{.type = Type::dictionary, .element = &bytes};

// For the types in which charts most often misplace a field. Helm 3 installs such an object with only a warning.
constexpr Schema closed(Schema schema, std::string_view other_names) {
  schema.other_names = other_names;
  return schema;
}

constexpr Schema one_of(Schema schema, std::string_view alternatives) {
  schema.alternatives = alternatives;
  return schema;
}

constexpr Schema merged_by(std::string_view key, std::string_view second_key = {}) {
  return {.merge = Merge::by_key, .keys = {key, second_key}};
}
inline constexpr Schema by_name = merged_by("name");
inline constexpr Schema by_name_in_order{.merge = Merge::in_order};
inline constexpr Schema set_of_strings = merged_by({});
inline constexpr Schema owners = merged_by("uid");

inline constexpr Schema metadata = structure<F<"labels", texts>, F<"annotations", texts>,
                                             F<"finalizers", set_of_strings>, F<"ownerReferences", owners>>;
template <typename... Fields>
inline constexpr Schema object = structure<F<"metadata", metadata>, Fields...>;
template <typename... Fields>
inline constexpr Schema with_spec = object<F<"spec", structure<Fields...>>>;

inline constexpr Schema custom_resource{.type = Type::custom, .fields = fields_of<F<"metadata", metadata>>};
inline constexpr Schema selector = structure<F<"matchLabels", texts>>;
inline constexpr Schema resources = structure<F<"limits", quantities>, F<"requests", quantities>, F<"claims", by_name>>;
inline constexpr Schema claim = with_spec<F<"resources", resources>, F<"selector", selector>>;

// Containers
inline constexpr Schema resource_reader = structure<F<"resourceFieldRef", structure<F<"divisor", quantity>>>>;
inline constexpr Schema value_source =
    one_of(resource_reader, "configMapKeyRef fieldRef fileKeyRef resourceFieldRef secretKeyRef");
inline constexpr Schema variable = one_of(structure<F<"valueFrom", value_source>>, "value valueFrom");
inline constexpr Schema environment{.element = &variable, .merge = Merge::environment};
inline constexpr Schema container_ports = merged_by("containerPort", "protocol");
inline constexpr Schema mounts = merged_by("mountPath");
inline constexpr Schema devices = merged_by("devicePath");
inline constexpr Schema container_security =
    closed({},
           "allowPrivilegeEscalation appArmorProfile capabilities privileged procMount readOnlyRootFilesystem "
           "runAsGroup runAsNonRoot runAsUser seLinuxOptions seccompProfile windowsOptions");
inline constexpr Schema handler = one_of({}, "exec grpc httpGet sleep tcpSocket");
inline constexpr Schema lifecycle = structure<F<"postStart", handler>, F<"preStop", handler>>;
inline constexpr Schema probe =
    closed(handler,
           "exec failureThreshold grpc httpGet initialDelaySeconds periodSeconds successThreshold tcpSocket "
           "terminationGracePeriodSeconds timeoutSeconds");
inline constexpr Schema container = closed(
    structure<F<"env", environment>, F<"ports", container_ports>, F<"resources", resources>, F<"volumeMounts", mounts>,
              F<"volumeDevices", devices>, F<"securityContext", container_security>, F<"livenessProbe", probe>,
              F<"readinessProbe", probe>, F<"startupProbe", probe>, F<"lifecycle", lifecycle>>,
    "args command envFrom image imagePullPolicy name resizePolicy restartPolicy restartPolicyRules "
    "stdin stdinOnce targetContainerName terminationMessagePath terminationMessagePolicy tty workingDir");
inline constexpr Schema containers{.element = &container, .merge = Merge::by_key};
inline constexpr Schema init_containers{.element = &container, .merge = Merge::in_order};

// Pods
inline constexpr Schema downward_api = structure<F<"items", list_of<resource_reader>>>;
inline constexpr Schema volume_fields =
    structure<F<"emptyDir", structure<F<"sizeLimit", quantity>>>, F<"downwardAPI", downward_api>,
              F<"projected", structure<F<"sources", list_of<structure<F<"downwardAPI", downward_api>>>>>>,
              F<"csi", structure<F<"volumeAttributes", texts>>>,
              F<"ephemeral", structure<F<"volumeClaimTemplate", claim>>>>;
inline constexpr Schema volume = one_of(volume_fields,
                                        "configMap csi downwardAPI emptyDir ephemeral fc hostPath image iscsi nfs "
                                        "persistentVolumeClaim projected secret");
inline constexpr Schema volumes{.element = &volume, .merge = Merge::by_key};
inline constexpr Schema host_aliases = merged_by("ip");
inline constexpr Schema spread_constraints = merged_by("topologyKey", "whenUnsatisfiable");
inline constexpr Schema pod_security =
    closed({},
           "appArmorProfile fsGroup fsGroupChangePolicy runAsGroup runAsNonRoot runAsUser seLinuxChangePolicy "
           "seLinuxOptions seccompProfile supplementalGroups supplementalGroupsPolicy sysctls windowsOptions");
inline constexpr Schema pod_spec =
    closed(structure<F<"containers", containers>, F<"initContainers", init_containers>,
                     F<"ephemeralContainers", containers>, F<"volumes", volumes>, F<"imagePullSecrets", by_name>,
                     F<"hostAliases", host_aliases>, F<"topologySpreadConstraints", spread_constraints>,
                     F<"resourceClaims", by_name>, F<"schedulingGates", by_name>, F<"nodeSelector", texts>,
                     F<"overhead", quantities>, F<"resources", resources>, F<"securityContext", pod_security>>,
           "activeDeadlineSeconds affinity automountServiceAccountToken dnsConfig dnsPolicy enableServiceLinks "
           "hostIPC hostNetwork hostPID hostUsers hostname hostnameOverride nodeName os preemptionPolicy priority "
           "priorityClassName readinessGates restartPolicy runtimeClassName schedulerName serviceAccount "
           "serviceAccountName setHostnameAsFQDN shareProcessNamespace subdomain terminationGracePeriodSeconds "
           "tolerations");
inline constexpr Schema pod = object<F<"spec", pod_spec>>;

// Whole objects
inline constexpr Schema plain = object<>;
inline constexpr Schema pod_template = object<F<"template", pod>>;
inline constexpr Schema workload =
    with_spec<F<"template", pod>, F<"selector", selector>, F<"volumeClaimTemplates", list_of<claim>>>;
inline constexpr Schema replication_controller = with_spec<F<"template", pod>, F<"selector", texts>>;
inline constexpr Schema cron_job = with_spec<F<"jobTemplate", workload>>;

inline constexpr Schema service_ports = merged_by("port", "protocol");
inline constexpr Schema service = with_spec<F<"ports", service_ports>, F<"selector", texts>>;
inline constexpr Schema network_policy = with_spec<F<"podSelector", selector>>;
inline constexpr Schema disruptions = one_of(structure<F<"selector", selector>>, "maxUnavailable minAvailable");
inline constexpr Schema disruption_budget = object<F<"spec", disruptions>>;
inline constexpr Schema service_account = object<F<"secrets", by_name>>;
inline constexpr Schema config_map = object<F<"data", texts>, F<"binaryData", blobs>>;
inline constexpr Schema secret = object<F<"data", blobs>>;

inline constexpr Schema persistent_volume = with_spec<F<"capacity", quantities>>;
inline constexpr Schema storage_class = object<F<"parameters", texts>>;
inline constexpr Schema storage_capacity = object<F<"capacity", quantity>, F<"maximumVolumeSize", quantity>>;
inline constexpr Schema runtime_class = object<F<"overhead", structure<F<"podFixed", quantities>>>>;
inline constexpr Schema resource_quota = with_spec<F<"hard", quantities>>;
inline constexpr Schema limit = structure<F<"min", quantities>, F<"max", quantities>, F<"default", quantities>,
                                          F<"defaultRequest", quantities>, F<"maxLimitRequestRatio", quantities>>;
inline constexpr Schema limit_range = with_spec<F<"limits", list_of<limit>>>;

inline constexpr Schema metric_source =
    structure<F<"target", structure<F<"value", quantity>, F<"averageValue", quantity>>>, F<"targetValue", quantity>,
              F<"targetAverageValue", quantity>>;
inline constexpr Schema metric =
    structure<F<"resource", metric_source>, F<"containerResource", metric_source>, F<"pods", metric_source>,
              F<"object", metric_source>, F<"external", metric_source>>;
inline constexpr Schema scaling_rules = structure<F<"tolerance", quantity>>;
inline constexpr Schema autoscaler =
    with_spec<F<"metrics", list_of<metric>>,
              F<"behavior", structure<F<"scaleUp", scaling_rules>, F<"scaleDown", scaling_rules>>>>;

inline constexpr Schema with_ca_bundle = structure<F<"caBundle", bytes>>;
inline constexpr Schema webhook = structure<F<"clientConfig", with_ca_bundle>, F<"matchConditions", by_name>>;
// Mutating webhooks are called one after another, and validating ones all at once.
inline constexpr Schema mutating_webhooks{.element = &webhook, .merge = Merge::in_order};
inline constexpr Schema validating_webhooks{.element = &webhook, .merge = Merge::by_key};
inline constexpr Schema mutating_configuration = object<F<"webhooks", mutating_webhooks>>;
inline constexpr Schema validating_configuration = object<F<"webhooks", validating_webhooks>>;
inline constexpr Schema admission_policy = with_spec<F<"matchConditions", by_name>, F<"variables", by_name_in_order>>;
inline constexpr Schema api_service = object<F<"spec", with_ca_bundle>>;
inline constexpr Schema signing_request = with_spec<F<"request", bytes>>;

// The schemas inside a definition can hold any JSON, nulls included.
inline constexpr Schema definition =
    with_spec<F<"versions", list_of<structure<F<"schema", custom>>>>, F<"validation", custom>,
              F<"conversion", structure<F<"webhook", webhook>>>>;

}  // namespace chartplan::manifest::schemas
