#include "core/manifest/kinds.h"

#include <algorithm>
#include <array>

#include "core/manifest/built_in_types.h"
#include "core/manifest/content.h"
#include "core/manifest/identity.h"

namespace chartplan::manifest {
namespace {

constexpr bool namespaced = true;
constexpr bool cluster_wide = false;

constexpr auto built_in_kinds = std::to_array<BuiltInKind>({
    {"", "Binding", namespaced},
    {"", "ComponentStatus", cluster_wide},
    {"", "ConfigMap", namespaced, "ConfigMap"},
    {"", "Endpoints", namespaced},
    {"", "Event", namespaced},
    {"", "LimitRange", namespaced, "LimitRange"},
    {"", "Namespace", cluster_wide},
    {"", "Node", cluster_wide},
    {"", "PersistentVolume", cluster_wide, "PersistentVolume"},
    {"", "PersistentVolumeClaim", namespaced, "PersistentVolumeClaim"},
    {"", "Pod", namespaced, "Pod"},
    {"", "PodTemplate", namespaced, "PodTemplate"},
    {"", "ReplicationController", namespaced, "ReplicationController"},
    {"", "ResourceQuota", namespaced, "ResourceQuota"},
    {"", "Secret", namespaced, "Secret"},
    {"", "Service", namespaced, "Service"},
    {"", "ServiceAccount", namespaced, "ServiceAccount"},
    {"admissionregistration.k8s.io", "MutatingAdmissionPolicy", cluster_wide, "AdmissionPolicy"},
    {"admissionregistration.k8s.io", "MutatingAdmissionPolicyBinding", cluster_wide},
    {"admissionregistration.k8s.io", "MutatingWebhookConfiguration", cluster_wide, "MutatingWebhookConfiguration"},
    {"admissionregistration.k8s.io", "ValidatingAdmissionPolicy", cluster_wide, "AdmissionPolicy"},
    {"admissionregistration.k8s.io", "ValidatingAdmissionPolicyBinding", cluster_wide},
    {"admissionregistration.k8s.io", "ValidatingWebhookConfiguration", cluster_wide, "ValidatingWebhookConfiguration"},
    {"apiextensions.k8s.io", "CustomResourceDefinition", cluster_wide, "CustomResourceDefinition"},
    {"apiregistration.k8s.io", "APIService", cluster_wide, "APIService"},
    {"apps", "ControllerRevision", namespaced},
    {"apps", "DaemonSet", namespaced, "DaemonSet"},
    {"apps", "Deployment", namespaced, "Deployment"},
    {"apps", "ReplicaSet", namespaced, "ReplicaSet"},
    {"apps", "StatefulSet", namespaced, "StatefulSet"},
    {"autoscaling", "HorizontalPodAutoscaler", namespaced, "HorizontalPodAutoscaler"},
    {"batch", "CronJob", namespaced, "CronJob"},
    {"batch", "Job", namespaced, "Job"},
    {"certificates.k8s.io", "CertificateSigningRequest", cluster_wide, "CertificateSigningRequest"},
    {"certificates.k8s.io", "ClusterTrustBundle", cluster_wide},
    {"coordination.k8s.io", "Lease", namespaced},
    {"coordination.k8s.io", "LeaseCandidate", namespaced},
    {"discovery.k8s.io", "EndpointSlice", namespaced},
    {"events.k8s.io", "Event", namespaced},
    {"extensions", "DaemonSet", namespaced, "DaemonSet"},
    {"extensions", "Deployment", namespaced, "Deployment"},
    {"extensions", "Ingress", namespaced},
    {"extensions", "NetworkPolicy", namespaced},
    {"extensions", "PodSecurityPolicy", cluster_wide},
    {"extensions", "ReplicaSet", namespaced, "ReplicaSet"},
    {"flowcontrol.apiserver.k8s.io", "FlowSchema", cluster_wide},
    {"flowcontrol.apiserver.k8s.io", "PriorityLevelConfiguration", cluster_wide},
    {"networking.k8s.io", "IPAddress", cluster_wide},
    {"networking.k8s.io", "Ingress", namespaced, "Ingress"},
    {"networking.k8s.io", "IngressClass", cluster_wide},
    {"networking.k8s.io", "NetworkPolicy", namespaced, "NetworkPolicy"},
    {"networking.k8s.io", "ServiceCIDR", cluster_wide},
    {"node.k8s.io", "RuntimeClass", cluster_wide, "RuntimeClass"},
    {"policy", "PodDisruptionBudget", namespaced, "PodDisruptionBudget"},
    {"policy", "PodSecurityPolicy", cluster_wide},
    {"rbac.authorization.k8s.io", "ClusterRole", cluster_wide, "ClusterRole"},
    {"rbac.authorization.k8s.io", "ClusterRoleBinding", cluster_wide, "RoleBinding"},
    {"rbac.authorization.k8s.io", "Role", namespaced, "Role"},
    {"rbac.authorization.k8s.io", "RoleBinding", namespaced, "RoleBinding"},
    {"resource.k8s.io", "DeviceClass", cluster_wide},
    {"resource.k8s.io", "DeviceTaintRule", cluster_wide},
    {"resource.k8s.io", "ResourceClaim", namespaced},
    {"resource.k8s.io", "ResourceClaimTemplate", namespaced},
    {"resource.k8s.io", "ResourceSlice", cluster_wide},
    {"scheduling.k8s.io", "PriorityClass", cluster_wide, "PriorityClass"},
    {"storage.k8s.io", "CSIDriver", cluster_wide},
    {"storage.k8s.io", "CSINode", cluster_wide},
    {"storage.k8s.io", "CSIStorageCapacity", namespaced, "CSIStorageCapacity"},
    {"storage.k8s.io", "StorageClass", cluster_wide, "StorageClass"},
    {"storage.k8s.io", "VolumeAttachment", cluster_wide},
    {"storage.k8s.io", "VolumeAttributesClass", cluster_wide, "VolumeAttributesClass"},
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
  return built_in_type(built_in != nullptr ? built_in->type : "CustomResource");
}

}  // namespace chartplan::manifest
