// Everything in which the supported Helm versions differ. Code asks for a behaviour here, never for a version number.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace chartplan {

// When a user's null inside a map is taken out of the values, along with the default under it.
enum class NullRemoval : std::uint8_t {
  over_any_default,
  over_set_default,  // one that is not null itself
  always,
};

// What .KubeVersion.Version makes of --kube-version 1.30-gke.1.
enum class KubeVersionForm : std::uint8_t {
  semantic,  // v1.30.0-gke.1
  numbers,   // v1.30
  as_given,  // v1.30-gke.1
};

struct HelmVersion {
  int major = 0;
  std::string_view version;
  bool owns_major = false;  // a bare "4" means this one for good

  // Charts and values
  bool checks_chart_api_version = false;  // refuses any but v1 and v2
  bool prefers_local_chart = false;       // a path that exists wins even over --repo
  bool takes_large_files = false;         // of over 5 MiB
  bool reads_values_by_line = false;      // reads every document of a values file, and ends its last line
  NullRemoval null_removal = NullRemoval::over_any_default;
  bool drops_null_defaults = false;      // a null in a chart's values.yaml is as good as no key
  bool spreads_imported_nulls = false;   // to the next subchart that import-values reads
  bool set_json_takes_objects = false;   // --set-json '{"a": 1}'
  bool aliases_share_subcharts = false;  // two aliases of a chart work on the same nested dependencies
  bool shares_prereleases = false;       // in a range of versions, the "-0" of one bound counts for the others

  // Schemas
  bool has_old_validator = false;  // which knows drafts 4, 6 and 7 only
  bool downloads_schemas = false;  // that a $ref names by HTTP
  bool ignores_unknown_urns = false;

  // Built-in objects
  bool chart_is_map = false;       // .Chart, which is otherwise a struct
  bool reads_empty_files = false;  // .Files.Lines does not fail on one
  KubeVersionForm kube_version_form = KubeVersionForm::semantic;
  std::string_view go_package;  // of .Values and .Capabilities, as %T prints it
  std::string_view go_version;
  std::string_view kube_client_version;  // empty if .HelmVersion has no such field
  std::string_view default_kube_version;

  // Manifests
  bool trims_documents = false;                // at their ends, too
  bool keeps_space_before_separators = false;  // and not only at the end of a file
  bool orders_webhook_kinds = false;           // webhook configurations come before kinds that Helm does not know

  // Installing
  bool applies_server_side = false;
  bool refuses_both_names = false;        // metadata.name beside metadata.generateName, in an object new to the release
  bool takes_generated_names = false;     // in the manifest; a hook may always have one
  bool replaces_strictly = false;         // a replacement with an unknown field is refused
  bool updates_unlisted_objects = false;  // one that is in the cluster and not in the old manifest, once it is writing
  bool patches_what_it_takes = false;     // --take-ownership brings a custom resource to what the chart says
  bool uninstalls_only_its_own = false;   // an object that has lost the release's labels stays
  bool post_renders_hooks = false;

  // Its command
  std::string_view rollback_flag;  // to undo an install or an upgrade that fails
  std::string_view replace_flag;
  bool has_wait_strategies = false;

  // Functions
  bool has_must_to_yaml = false;
  bool has_must_to_toml = false;
  bool has_duration_functions = false;  // durationSeconds and its kin
  bool has_toml_1_1 = false;            // reads TOML 1.1, and writes large floats with an exponent
  bool checks_ipv6_hosts = false;       // urlParse wants an IPv6 address between brackets
  bool checks_colons_in_hosts = false;  // and one colon at most in an HTTP host

  // The shortest way to ask for it: "4", or "4.3.2".
  std::string_view name() const { return owns_major ? version.substr(0, version.find('.')) : version; }

  // Those of its Kubernetes client, in Helm's order, which a template can see.
  std::vector<std::string_view> default_api_versions() const;
};

// Newest first.
std::span<const HelmVersion> helm_versions();

const HelmVersion& default_helm_version();

// The version that a bare major means. Throws `invalid_request` if it is not supported.
const HelmVersion& helm_version(int major);

struct NearestHelm {
  const HelmVersion* helm = nullptr;  // null if the text is no version, or its major is not supported
  bool is_exact = false;
};

// For such as "4", "4.3" or "v4.2.0+conda-forge": the nearest of that major, and of two that are as near, the older.
NearestHelm nearest_helm_version(std::string_view text);

// The ways in which the two would write the same manifests differently, or else remove them. Each is a phrase that
// follows "they differ in".
std::vector<std::string_view> differences_in_writing(const HelmVersion& a, const HelmVersion& b, bool is_uninstall);

}  // namespace chartplan
