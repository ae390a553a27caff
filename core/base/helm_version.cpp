#include "core/base/helm_version.h"

#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

// In Helm's order, which a template can see.
constexpr std::string_view kubernetes_1_36_apis =
    "v1 admissionregistration.k8s.io/v1 admissionregistration.k8s.io/v1alpha1 admissionregistration.k8s.io/v1beta1 "
    "internal.apiserver.k8s.io/v1alpha1 apps/v1 apps/v1beta1 apps/v1beta2 authentication.k8s.io/v1 "
    "authentication.k8s.io/v1alpha1 authentication.k8s.io/v1beta1 authorization.k8s.io/v1 "
    "authorization.k8s.io/v1beta1 autoscaling/v1 autoscaling/v2 batch/v1 batch/v1beta1 certificates.k8s.io/v1 "
    "certificates.k8s.io/v1beta1 certificates.k8s.io/v1alpha1 coordination.k8s.io/v1alpha2 "
    "coordination.k8s.io/v1beta1 coordination.k8s.io/v1 discovery.k8s.io/v1 discovery.k8s.io/v1beta1 "
    "events.k8s.io/v1 events.k8s.io/v1beta1 extensions/v1beta1 flowcontrol.apiserver.k8s.io/v1 "
    "flowcontrol.apiserver.k8s.io/v1beta1 flowcontrol.apiserver.k8s.io/v1beta2 flowcontrol.apiserver.k8s.io/v1beta3 "
    "networking.k8s.io/v1 networking.k8s.io/v1beta1 node.k8s.io/v1 node.k8s.io/v1alpha1 node.k8s.io/v1beta1 "
    "policy/v1 policy/v1beta1 rbac.authorization.k8s.io/v1 rbac.authorization.k8s.io/v1beta1 "
    "rbac.authorization.k8s.io/v1alpha1 resource.k8s.io/v1 resource.k8s.io/v1beta2 resource.k8s.io/v1beta1 "
    "resource.k8s.io/v1alpha3 scheduling.k8s.io/v1alpha2 scheduling.k8s.io/v1beta1 scheduling.k8s.io/v1 "
    "storage.k8s.io/v1beta1 storage.k8s.io/v1 storage.k8s.io/v1alpha1 storagemigration.k8s.io/v1beta1 "
    "apiextensions.k8s.io/v1beta1 apiextensions.k8s.io/v1";

constexpr std::string_view kubernetes_1_34_apis =
    "v1 admissionregistration.k8s.io/v1 admissionregistration.k8s.io/v1alpha1 admissionregistration.k8s.io/v1beta1 "
    "internal.apiserver.k8s.io/v1alpha1 apps/v1 apps/v1beta1 apps/v1beta2 authentication.k8s.io/v1 "
    "authentication.k8s.io/v1alpha1 authentication.k8s.io/v1beta1 authorization.k8s.io/v1 "
    "authorization.k8s.io/v1beta1 autoscaling/v1 autoscaling/v2 autoscaling/v2beta1 autoscaling/v2beta2 batch/v1 "
    "batch/v1beta1 certificates.k8s.io/v1 certificates.k8s.io/v1beta1 certificates.k8s.io/v1alpha1 "
    "coordination.k8s.io/v1alpha2 coordination.k8s.io/v1beta1 coordination.k8s.io/v1 discovery.k8s.io/v1 "
    "discovery.k8s.io/v1beta1 events.k8s.io/v1 events.k8s.io/v1beta1 extensions/v1beta1 "
    "flowcontrol.apiserver.k8s.io/v1 flowcontrol.apiserver.k8s.io/v1beta1 flowcontrol.apiserver.k8s.io/v1beta2 "
    "flowcontrol.apiserver.k8s.io/v1beta3 networking.k8s.io/v1 networking.k8s.io/v1beta1 node.k8s.io/v1 "
    "node.k8s.io/v1alpha1 node.k8s.io/v1beta1 policy/v1 policy/v1beta1 rbac.authorization.k8s.io/v1 "
    "rbac.authorization.k8s.io/v1beta1 rbac.authorization.k8s.io/v1alpha1 resource.k8s.io/v1 "
    "resource.k8s.io/v1beta2 resource.k8s.io/v1beta1 resource.k8s.io/v1alpha3 scheduling.k8s.io/v1alpha1 "
    "scheduling.k8s.io/v1beta1 scheduling.k8s.io/v1 storage.k8s.io/v1beta1 storage.k8s.io/v1 "
    "storage.k8s.io/v1alpha1 storagemigration.k8s.io/v1alpha1 apiextensions.k8s.io/v1beta1 apiextensions.k8s.io/v1";

constexpr std::array versions{
    HelmVersion{
        .major = 4,
        .version = "4.2.0",
        .owns_major = true,
        .checks_chart_api_version = true,
        .reads_values_by_line = true,
        .drops_null_defaults = true,
        .set_json_takes_objects = true,
        .aliases_share_subcharts = false,
        .ignores_unknown_urns = true,
        .chart_is_map = true,
        .keeps_kube_version_suffix = true,
        .go_package = "common",
        .go_version = "go1.26.3",
        .kube_client_version = "v1.36",
        .default_kube_version = "v1.36.0",
        .default_api_versions = kubernetes_1_36_apis,
        .trims_documents = false,
        .orders_webhook_kinds = true,
        .applies_server_side = true,
        .refuses_both_names = true,
        .takes_generated_names = true,
        .replaces_strictly = true,
        .updates_unlisted_objects = true,
        .post_renders_hooks = true,
        .rollback_flag = "--rollback-on-failure",
        .replace_flag = "--force-replace",
        .has_wait_strategies = true,
        .has_must_serializers = true,
        .has_toml_1_1 = true,
        .has_strict_url_hosts = true,
    },
    HelmVersion{
        .major = 3,
        .version = "3.19.0",
        .owns_major = true,
        .checks_chart_api_version = false,
        .reads_values_by_line = false,
        .drops_null_defaults = false,
        .set_json_takes_objects = false,
        .aliases_share_subcharts = true,
        .ignores_unknown_urns = false,
        .chart_is_map = false,
        .keeps_kube_version_suffix = false,
        .go_package = "chartutil",
        .go_version = "go1.25.1",
        .kube_client_version = "",
        .default_kube_version = "v1.34.0",
        .default_api_versions = kubernetes_1_34_apis,
        .trims_documents = true,
        .orders_webhook_kinds = false,
        .applies_server_side = false,
        .refuses_both_names = false,
        .takes_generated_names = false,
        .replaces_strictly = false,
        .updates_unlisted_objects = false,
        .post_renders_hooks = false,
        .rollback_flag = "--atomic",
        .replace_flag = "--force",
        .has_wait_strategies = false,
        .has_must_serializers = false,
        .has_toml_1_1 = false,
        .has_strict_url_hosts = false,
    },
};

}  // namespace

std::span<const HelmVersion> helm_versions() { return versions; }

const HelmVersion& helm_version(int major) {
  std::vector<std::string> supported;
  for (const auto& helm : versions) {
    if (!helm.owns_major) continue;
    if (helm.major == major) return helm;
    supported.push_back(concat(helm.major, " (", helm.version, ")"));
  }
  throw Error(ErrorCode::invalid_request, concat("Helm ", major, " is not supported; use ", join(supported, " or ")));
}

}  // namespace chartplan
