#include "core/manifest/served_apis.h"

#include <algorithm>
#include <array>

#include "core/base/strings.h"

namespace chartplan::manifest {
namespace {

struct ApiLife {
  std::string_view api_version;
  std::string_view kinds;  // with spaces between them
  UnservedApi span;
};

constexpr std::string_view webhook_kinds = "MutatingWebhookConfiguration ValidatingWebhookConfiguration";
constexpr std::string_view policy_kinds = "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding";
constexpr std::string_view flow_kinds = "FlowSchema PriorityLevelConfiguration";
constexpr std::string_view flow_control = "flowcontrol.apiserver.k8s.io/v1";

// What came or went since 1.16, less alpha versions and what is only scheduled to go.
constexpr auto api_lives = std::to_array<ApiLife>({
    {"admissionregistration.k8s.io/v1", policy_kinds, {30}},
    {"admissionregistration.k8s.io/v1", "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding", {36}},
    {"admissionregistration.k8s.io/v1beta1", webhook_kinds, {0, 22, "admissionregistration.k8s.io/v1"}},
    {"admissionregistration.k8s.io/v1beta1", policy_kinds, {28, 34, "admissionregistration.k8s.io/v1"}},
    {"apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", {0, 22, "apiextensions.k8s.io/v1"}},
    {"apiregistration.k8s.io/v1beta1", "APIService", {0, 22, "apiregistration.k8s.io/v1"}},
    {"apps/v1beta1", "ControllerRevision Deployment StatefulSet", {0, 16, "apps/v1"}},
    {"apps/v1beta2", "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet", {0, 16, "apps/v1"}},
    {"autoscaling/v2", "HorizontalPodAutoscaler", {23}},
    {"autoscaling/v2beta1", "HorizontalPodAutoscaler", {0, 25, "autoscaling/v2"}},
    {"autoscaling/v2beta2", "HorizontalPodAutoscaler", {0, 26, "autoscaling/v2"}},
    {"batch/v1", "CronJob", {21}},
    {"batch/v1beta1", "CronJob", {0, 25, "batch/v1"}},
    {"certificates.k8s.io/v1", "CertificateSigningRequest", {19}},
    {"certificates.k8s.io/v1beta1", "CertificateSigningRequest", {0, 22, "certificates.k8s.io/v1"}},
    {"coordination.k8s.io/v1beta1", "Lease", {0, 22, "coordination.k8s.io/v1"}},
    {"discovery.k8s.io/v1", "EndpointSlice", {21}},
    {"discovery.k8s.io/v1beta1", "EndpointSlice", {17, 25, "discovery.k8s.io/v1"}},
    {"events.k8s.io/v1", "Event", {19}},
    {"events.k8s.io/v1beta1", "Event", {0, 25, "events.k8s.io/v1"}},
    {"extensions/v1beta1", "DaemonSet Deployment ReplicaSet", {0, 16, "apps/v1"}},
    {"extensions/v1beta1", "Ingress", {0, 22, "networking.k8s.io/v1"}},
    {"extensions/v1beta1", "NetworkPolicy", {0, 16, "networking.k8s.io/v1"}},
    {"extensions/v1beta1", "PodSecurityPolicy", {0, 16}},
    {flow_control, flow_kinds, {29}},
    {"flowcontrol.apiserver.k8s.io/v1beta1", flow_kinds, {20, 26, flow_control}},
    {"flowcontrol.apiserver.k8s.io/v1beta2", flow_kinds, {23, 29, flow_control}},
    {"flowcontrol.apiserver.k8s.io/v1beta3", flow_kinds, {26, 32, flow_control}},
    {"networking.k8s.io/v1", "Ingress IngressClass", {19}},
    {"networking.k8s.io/v1", "IPAddress ServiceCIDR", {33}},
    {"networking.k8s.io/v1beta1", "Ingress", {0, 22, "networking.k8s.io/v1"}},
    {"networking.k8s.io/v1beta1", "IngressClass", {18, 22, "networking.k8s.io/v1"}},
    {"node.k8s.io/v1", "RuntimeClass", {20}},
    {"node.k8s.io/v1beta1", "RuntimeClass", {0, 25, "node.k8s.io/v1"}},
    {"policy/v1", "PodDisruptionBudget", {21}},
    {"policy/v1beta1", "PodDisruptionBudget", {0, 25, "policy/v1"}},
    {"policy/v1beta1", "PodSecurityPolicy", {0, 25}},
    {"rbac.authorization.k8s.io/v1beta1",
     "ClusterRole ClusterRoleBinding Role RoleBinding",
     {0, 22, "rbac.authorization.k8s.io/v1"}},
    {"resource.k8s.io/v1", "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice", {34}},
    {"scheduling.k8s.io/v1beta1", "PriorityClass", {0, 22, "scheduling.k8s.io/v1"}},
    {"storage.k8s.io/v1", "CSIDriver", {18}},
    {"storage.k8s.io/v1", "CSINode", {17}},
    {"storage.k8s.io/v1", "CSIStorageCapacity", {24}},
    {"storage.k8s.io/v1", "VolumeAttributesClass", {34}},
    {"storage.k8s.io/v1beta1", "CSIDriver CSINode StorageClass VolumeAttachment", {0, 22, "storage.k8s.io/v1"}},
    {"storage.k8s.io/v1beta1", "CSIStorageCapacity", {21, 27, "storage.k8s.io/v1"}},
});

}  // namespace

std::optional<UnservedApi> why_unserved(std::string_view api_version, std::string_view kind, int minor) {
  for (const ApiLife& life : api_lives) {
    if (life.api_version != api_version || std::ranges::count(split(life.kinds, " "), kind) == 0) continue;
    if (minor < life.span.first_minor) return UnservedApi{.first_minor = life.span.first_minor};
    if (life.span.removed_in != 0 && minor >= life.span.removed_in) return life.span;
  }
  return std::nullopt;
}

}  // namespace chartplan::manifest
