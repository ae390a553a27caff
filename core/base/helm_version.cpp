#include "core/base/helm_version.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/base/error.h"
#include "core/base/semver.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

// The oldest row is written out. Each of the others is an earlier one, and what Helm has changed since.
constexpr HelmVersion after(HelmVersion earlier, std::string_view version, void (*change)(HelmVersion&)) {
  earlier.version = version;
  earlier.owns_major = false;
  change(earlier);
  return earlier;
}

constexpr HelmVersion helm_3_17{
    .major = 3,
    .version = "3.17.3",
    .prefers_local_chart = true,
    .null_removal = NullRemoval::over_any_default,
    .aliases_share_subcharts = true,
    .has_old_validator = true,
    .downloads_schemas = true,
    .kube_version_form = KubeVersionForm::semantic,
    .go_package = "chartutil",
    .go_version = "go1.24.1",
    .default_kube_version = "v1.32.0",
    .trims_documents = true,
    .rollback_flag = "--atomic",
    .replace_flag = "--force",
};

constexpr HelmVersion helm_3_18 = after(helm_3_17, "3.18.5", [](HelmVersion& it) {
  it.go_version = "go1.24.5";
  it.default_kube_version = "v1.33.0";
  it.has_old_validator = false;
  it.downloads_schemas = false;
  it.patches_what_it_takes = true;
});

constexpr HelmVersion helm_3_19 = after(helm_3_18, "3.19.0", [](HelmVersion& it) {
  it.owns_major = true;
  it.go_version = "go1.25.1";
  it.default_kube_version = "v1.34.0";
  it.shares_prereleases = true;
  it.downloads_schemas = true;
  it.kube_version_form = KubeVersionForm::numbers;
});

constexpr HelmVersion helm_3_22 = after(helm_3_19, "3.22.1", [](HelmVersion& it) {
  it.go_version = "go1.26.8";
  it.default_kube_version = "v1.37.0";
  it.null_removal = NullRemoval::over_set_default;
  it.spreads_imported_nulls = true;
  it.ignores_unknown_urns = true;
  it.reads_empty_files = true;
  it.updates_unlisted_objects = true;
  it.has_toml_1_1 = true;
  it.checks_ipv6_hosts = true;
  it.checks_colons_in_hosts = true;
});

constexpr HelmVersion helm_4_0 = after(helm_3_19, "4.0.5", [](HelmVersion& it) {
  it.major = 4;
  it.go_package = "common";
  it.go_version = "go1.25.5";
  it.kube_client_version = "v1.34";
  it.checks_chart_api_version = true;
  it.prefers_local_chart = false;
  it.reads_values_by_line = true;
  it.null_removal = NullRemoval::always;
  it.spreads_imported_nulls = true;
  it.set_json_takes_objects = true;
  it.aliases_share_subcharts = false;
  it.ignores_unknown_urns = true;
  it.chart_is_map = true;
  it.orders_webhook_kinds = true;
  it.applies_server_side = true;
  it.replaces_strictly = true;
  it.updates_unlisted_objects = true;
  it.post_renders_hooks = true;
  it.rollback_flag = "--rollback-on-failure";
  it.replace_flag = "--force-replace";
  it.has_wait_strategies = true;
  it.has_must_to_yaml = true;
  it.checks_ipv6_hosts = true;
});

constexpr HelmVersion helm_4_1 = after(helm_4_0, "4.1.3", [](HelmVersion& it) {
  it.go_version = "go1.26.1";
  it.kube_client_version = "v1.35";
  it.default_kube_version = "v1.35.0";
  it.null_removal = NullRemoval::over_set_default;
  it.kube_version_form = KubeVersionForm::as_given;
  it.refuses_both_names = true;
  it.takes_generated_names = true;
  it.updates_unlisted_objects = false;
  it.has_toml_1_1 = true;
});

constexpr HelmVersion helm_4_2 = after(helm_4_1, "4.2.0", [](HelmVersion& it) {
  it.owns_major = true;
  it.go_version = "go1.26.3";
  it.kube_client_version = "v1.36";
  it.default_kube_version = "v1.36.0";
  it.drops_null_defaults = true;
  it.trims_documents = false;
  it.updates_unlisted_objects = true;
  it.has_must_to_toml = true;
  it.checks_colons_in_hosts = true;
});

constexpr HelmVersion helm_4_3 = after(helm_4_2, "4.3.2", [](HelmVersion& it) {
  it.go_version = "go1.26.8";
  it.kube_client_version = "v1.37";
  it.default_kube_version = "v1.37.0";
  it.takes_large_files = true;
  it.reads_empty_files = true;
  it.keeps_space_before_separators = true;
  it.uninstalls_only_its_own = true;
  it.has_duration_functions = true;
});

constexpr std::array versions{helm_4_3, helm_4_2, helm_4_1, helm_4_0, helm_3_22, helm_3_19, helm_3_18, helm_3_17};

// With the Kubernetes versions whose client has it. Those all have one length, so they compare as text.
struct ClientApi {
  std::string_view name;
  std::string_view first = "v1.00.0";
  std::string_view last = "v1.99.0";
};

constexpr auto client_apis = std::to_array<ClientApi>({
    {.name = "v1"},
    {.name = "admissionregistration.k8s.io/v1"},
    {.name = "admissionregistration.k8s.io/v1alpha1"},
    {.name = "admissionregistration.k8s.io/v1beta1"},
    {.name = "internal.apiserver.k8s.io/v1alpha1"},
    {.name = "apps/v1"},
    {.name = "apps/v1beta1"},
    {.name = "apps/v1beta2"},
    {.name = "authentication.k8s.io/v1"},
    {.name = "authentication.k8s.io/v1alpha1"},
    {.name = "authentication.k8s.io/v1beta1"},
    {.name = "authorization.k8s.io/v1"},
    {.name = "authorization.k8s.io/v1beta1"},
    {.name = "autoscaling/v1"},
    {.name = "autoscaling/v2"},
    {.name = "autoscaling/v2beta1", .last = "v1.35.0"},
    {.name = "autoscaling/v2beta2", .last = "v1.35.0"},
    {.name = "batch/v1"},
    {.name = "batch/v1beta1"},
    {.name = "certificates.k8s.io/v1"},
    {.name = "certificates.k8s.io/v1beta1"},
    {.name = "certificates.k8s.io/v1alpha1"},
    {.name = "coordination.k8s.io/v1alpha2"},
    {.name = "coordination.k8s.io/v1beta1"},
    {.name = "coordination.k8s.io/v1"},
    {.name = "discovery.k8s.io/v1"},
    {.name = "discovery.k8s.io/v1beta1"},
    {.name = "events.k8s.io/v1"},
    {.name = "events.k8s.io/v1beta1"},
    {.name = "extensions/v1beta1"},
    {.name = "flowcontrol.apiserver.k8s.io/v1"},
    {.name = "flowcontrol.apiserver.k8s.io/v1beta1"},
    {.name = "flowcontrol.apiserver.k8s.io/v1beta2"},
    {.name = "flowcontrol.apiserver.k8s.io/v1beta3"},
    {.name = "lifecycle.k8s.io/v1alpha1", .first = "v1.37.0"},
    {.name = "networking.k8s.io/v1"},
    {.name = "networking.k8s.io/v1alpha1", .last = "v1.33.0"},
    {.name = "networking.k8s.io/v1beta1"},
    {.name = "node.k8s.io/v1"},
    {.name = "node.k8s.io/v1alpha1"},
    {.name = "node.k8s.io/v1beta1"},
    {.name = "policy/v1"},
    {.name = "policy/v1beta1"},
    {.name = "rbac.authorization.k8s.io/v1"},
    {.name = "rbac.authorization.k8s.io/v1beta1"},
    {.name = "rbac.authorization.k8s.io/v1alpha1"},
    {.name = "resource.k8s.io/v1", .first = "v1.34.0"},
    {.name = "resource.k8s.io/v1beta2", .first = "v1.33.0"},
    {.name = "resource.k8s.io/v1beta1"},
    {.name = "resource.k8s.io/v1alpha3"},
    {.name = "scheduling.k8s.io/v1alpha1", .last = "v1.35.0"},
    {.name = "scheduling.k8s.io/v1alpha2", .first = "v1.36.0", .last = "v1.36.0"},
    {.name = "scheduling.k8s.io/v1alpha3", .first = "v1.37.0"},
    {.name = "scheduling.k8s.io/v1beta1"},
    {.name = "scheduling.k8s.io/v1"},
    {.name = "storage.k8s.io/v1beta1"},
    {.name = "storage.k8s.io/v1"},
    {.name = "storage.k8s.io/v1alpha1"},
    {.name = "storagemigration.k8s.io/v1alpha1", .last = "v1.34.0"},
    {.name = "storagemigration.k8s.io/v1", .first = "v1.37.0"},
    {.name = "storagemigration.k8s.io/v1beta1", .first = "v1.35.0"},
    {.name = "apiextensions.k8s.io/v1beta1"},
    {.name = "apiextensions.k8s.io/v1"},
});

struct WayOfWriting {
  bool HelmVersion::* behaviour;
  std::string_view phrase;
  bool is_of_uninstall = false;
};

constexpr auto ways_of_writing = std::to_array<WayOfWriting>({
    {&HelmVersion::applies_server_side, "server-side apply"},
    {&HelmVersion::orders_webhook_kinds, "the order in which they install webhook configurations"},
    {&HelmVersion::trims_documents, "the space that they keep at the end of a file"},
    {&HelmVersion::keeps_space_before_separators, "the space that they keep between documents"},
    {&HelmVersion::takes_generated_names, "what they do with generateName"},
    {&HelmVersion::updates_unlisted_objects, "what they do with an object that exists and was not in the release"},
    {&HelmVersion::patches_what_it_takes, "how they take over a custom resource"},
    {&HelmVersion::uninstalls_only_its_own, "whether they delete an object that has lost the release's labels", true},
});

std::uint64_t gap(std::uint64_t a, std::uint64_t b) { return std::max(a, b) - std::min(a, b); }

}  // namespace

std::vector<std::string_view> HelmVersion::default_api_versions() const {
  std::vector<std::string_view> names;
  for (const ClientApi& api : client_apis) {
    if (api.first <= default_kube_version && default_kube_version <= api.last) names.push_back(api.name);
  }
  return names;
}

std::span<const HelmVersion> helm_versions() { return versions; }

const HelmVersion& default_helm_version() { return helm_version(4); }

const HelmVersion& helm_version(int major) {
  std::vector<std::string> supported;
  for (const auto& helm : versions) {
    if (!helm.owns_major) continue;
    if (helm.major == major) return helm;
    supported.push_back(concat(helm.major, " (", helm.version, ")"));
  }
  throw Error(ErrorCode::invalid_request, concat("Helm ", major, " is not supported; use ", join(supported, " or ")));
}

NearestHelm nearest_helm_version(std::string_view text) {
  const std::optional<semver::Version> wanted = semver::parse_version(text);
  if (!wanted) return {};
  const bool is_bare_major = !contains(text, ".") && wanted->prerelease.empty();
  NearestHelm nearest;
  std::pair<std::uint64_t, std::uint64_t> least;
  for (const HelmVersion& helm : versions) {
    const semver::Version own = semver::parse_version(helm.version).value();
    if (own.major != wanted->major) continue;
    if (is_bare_major ? helm.owns_major : own == *wanted) return {.helm = &helm, .is_exact = true};
    const std::pair distance{gap(own.minor, wanted->minor),
                             own.minor == wanted->minor ? gap(own.patch, wanted->patch) : 0};
    if (nearest.helm != nullptr && distance > least) continue;
    nearest.helm = &helm;
    least = distance;
  }
  return nearest;
}

std::vector<std::string_view> differences_in_writing(const HelmVersion& a, const HelmVersion& b, bool is_uninstall) {
  std::vector<std::string_view> phrases;
  for (const WayOfWriting& way : ways_of_writing) {
    if (way.is_of_uninstall == is_uninstall && a.*way.behaviour != b.*way.behaviour) phrases.push_back(way.phrase);
  }
  return phrases;
}

}  // namespace chartplan
