#include "core/manifest/kinds.h"

#include <algorithm>
#include <array>

#include "core/manifest/built_in_schemas.h"
#include "core/manifest/content.h"
#include "core/manifest/identity.h"

namespace chartplan::manifest {
namespace {

constexpr bool namespaced = true;
constexpr bool cluster_wide = false;

constexpr auto built_in_kinds = std::to_array<BuiltInKind>({
    {"", "Binding", namespaced, &schemas::plain},
    {"", "ComponentStatus", cluster_wide, &schemas::plain},
    {"", "ConfigMap", namespaced, &schemas::config_map},
    {"", "Endpoints", namespaced, &schemas::plain},
    {"", "Event", namespaced, &schemas::plain},
    {"", "LimitRange", namespaced, &schemas::limit_range},
    {"", "Namespace", cluster_wide, &schemas::plain},
    {"", "Node", cluster_wide, &schemas::plain},
    {"", "PersistentVolume", cluster_wide, &schemas::persistent_volume},
    {"", "PersistentVolumeClaim", namespaced, &schemas::claim},
    {"", "Pod", namespaced, &schemas::pod},
    {"", "PodTemplate", namespaced, &schemas::pod_template},
    {"", "ReplicationController", namespaced, &schemas::replication_controller},
    {"", "ResourceQuota", namespaced, &schemas::resource_quota},
    {"", "Secret", namespaced, &schemas::secret},
    {"", "Service", namespaced, &schemas::service},
    {"", "ServiceAccount", namespaced, &schemas::service_account},
    {"admissionregistration.k8s.io", "MutatingAdmissionPolicy", cluster_wide, &schemas::admission_policy},
    {"admissionregistration.k8s.io", "MutatingAdmissionPolicyBinding", cluster_wide, &schemas::plain},
    {"admissionregistration.k8s.io", "MutatingWebhookConfiguration", cluster_wide, &schemas::mutating_configuration},
    {"admissionregistration.k8s.io", "ValidatingAdmissionPolicy", cluster_wide, &schemas::admission_policy},
    {"admissionregistration.k8s.io", "ValidatingAdmissionPolicyBinding", cluster_wide, &schemas::plain},
    {"admissionregistration.k8s.io", "ValidatingWebhookConfiguration", cluster_wide,
     &schemas::validating_configuration},
    {"apiextensions.k8s.io", "CustomResourceDefinition", cluster_wide, &schemas::definition},
    {"apiregistration.k8s.io", "APIService", cluster_wide, &schemas::api_service},
    {"apps", "ControllerRevision", namespaced, &schemas::plain},
    {"apps", "DaemonSet", namespaced, &schemas::workload},
    {"apps", "Deployment", namespaced, &schemas::workload},
    {"apps", "ReplicaSet", namespaced, &schemas::workload},
    {"apps", "StatefulSet", namespaced, &schemas::workload},
    {"autoscaling", "HorizontalPodAutoscaler", namespaced, &schemas::autoscaler},
    {"batch", "CronJob", namespaced, &schemas::cron_job},
    {"batch", "Job", namespaced, &schemas::workload},
    {"certificates.k8s.io", "CertificateSigningRequest", cluster_wide, &schemas::signing_request},
    {"certificates.k8s.io", "ClusterTrustBundle", cluster_wide, &schemas::plain},
    {"coordination.k8s.io", "Lease", namespaced, &schemas::plain},
    {"coordination.k8s.io", "LeaseCandidate", namespaced, &schemas::plain},
    {"discovery.k8s.io", "EndpointSlice", namespaced, &schemas::plain},
    {"events.k8s.io", "Event", namespaced, &schemas::plain},
    {"extensions", "DaemonSet", namespaced, &schemas::workload},
    {"extensions", "Deployment", namespaced, &schemas::workload},
    {"extensions", "Ingress", namespaced, &schemas::plain},
    {"extensions", "NetworkPolicy", namespaced, &schemas::plain},
    {"extensions", "PodSecurityPolicy", cluster_wide, &schemas::plain},
    {"extensions", "ReplicaSet", namespaced, &schemas::workload},
    {"flowcontrol.apiserver.k8s.io", "FlowSchema", cluster_wide, &schemas::plain},
    {"flowcontrol.apiserver.k8s.io", "PriorityLevelConfiguration", cluster_wide, &schemas::plain},
    {"networking.k8s.io", "IPAddress", cluster_wide, &schemas::plain},
    {"networking.k8s.io", "Ingress", namespaced, &schemas::plain},
    {"networking.k8s.io", "IngressClass", cluster_wide, &schemas::plain},
    {"networking.k8s.io", "NetworkPolicy", namespaced, &schemas::network_policy},
    {"networking.k8s.io", "ServiceCIDR", cluster_wide, &schemas::plain},
    {"node.k8s.io", "RuntimeClass", cluster_wide, &schemas::runtime_class},
    {"policy", "PodDisruptionBudget", namespaced, &schemas::disruption_budget},
    {"policy", "PodSecurityPolicy", cluster_wide, &schemas::plain},
    {"rbac.authorization.k8s.io", "ClusterRole", cluster_wide, &schemas::plain},
    {"rbac.authorization.k8s.io", "ClusterRoleBinding", cluster_wide, &schemas::plain},
    {"rbac.authorization.k8s.io", "Role", namespaced, &schemas::plain},
    {"rbac.authorization.k8s.io", "RoleBinding", namespaced, &schemas::plain},
    {"resource.k8s.io", "DeviceClass", cluster_wide, &schemas::plain},
    {"resource.k8s.io", "DeviceTaintRule", cluster_wide, &schemas::plain},
    {"resource.k8s.io", "ResourceClaim", namespaced, &schemas::plain},
    {"resource.k8s.io", "ResourceClaimTemplate", namespaced, &schemas::plain},
    {"resource.k8s.io", "ResourceSlice", cluster_wide, &schemas::plain},
    {"scheduling.k8s.io", "PriorityClass", cluster_wide, &schemas::plain},
    {"storage.k8s.io", "CSIDriver", cluster_wide, &schemas::plain},
    {"storage.k8s.io", "CSINode", cluster_wide, &schemas::plain},
    {"storage.k8s.io", "CSIStorageCapacity", namespaced, &schemas::storage_capacity},
    {"storage.k8s.io", "StorageClass", cluster_wide, &schemas::storage_class},
    {"storage.k8s.io", "VolumeAttachment", cluster_wide, &schemas::plain},
    {"storage.k8s.io", "VolumeAttributesClass", cluster_wide, &schemas::storage_class},
});

}  // namespace

const BuiltInKind* find_built_in(std::string_view group, std::string_view kind) {
  const auto* found = std::ranges::find_if(
      built_in_kinds, [&](const BuiltInKind& built_in) { return built_in.kind == kind && built_in.group == group; });
  return found != built_in_kinds.end() ? found : nullptr;
}

const BuiltInKind* built_in_kind_of(const Value& object) {
  const Value api_version = field_of(object, "apiVersion");
  const Value kind = field_of(object, "kind");
  if (api_version.is_plain()) return find_built_in(group_of(api_version.string_or()), public_string(kind));
  const auto* found = std::ranges::find(built_in_kinds, public_string(kind), &BuiltInKind::kind);
  return found != built_in_kinds.end() ? found : nullptr;
}

const Schema& schema_of(const Value& object) {
  const BuiltInKind* built_in = built_in_kind_of(object);
  return built_in != nullptr ? *built_in->schema : schemas::custom_resource;
}

}  // namespace chartplan::manifest
