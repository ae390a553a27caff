// Everything in which the supported Helm versions differ. Code asks for a behaviour here, never for a version number.
#pragma once

#include <span>
#include <string_view>

namespace chartplan {

struct HelmVersion {
  int major;
  std::string_view version;
  bool owns_major;  // a bare "4" means this one for good, so a later version of the same major says false

  // Charts and values
  bool checks_chart_api_version;  // refuses any but v1 and v2
  bool reads_values_by_line;      // reads every document of a values file, and ends its last line
  bool drops_null_defaults;       // a null in a chart's values.yaml is as good as no key
  bool set_json_takes_objects;    // --set-json '{"a": 1}'
  bool aliases_share_subcharts;   // two aliases of a chart work on the same nested dependencies
  bool ignores_unknown_urns;      // in a schema's $ref

  // Built-in objects
  bool chart_is_map;               // .Chart, which is otherwise a struct
  bool keeps_kube_version_suffix;  // the "-gke.1" of --kube-version stays in .KubeVersion.Version
  std::string_view go_package;     // of .Values and .Capabilities, as %T prints it
  std::string_view go_version;
  std::string_view kube_client_version;  // empty if .HelmVersion has no such field
  std::string_view default_kube_version;
  std::string_view default_api_versions;  // with spaces between them

  // Manifests
  bool trims_documents;       // at their ends, too
  bool orders_webhook_kinds;  // webhook configurations come before kinds that Helm does not know

  // Installing
  bool applies_server_side;
  bool refuses_both_names;        // metadata.name beside metadata.generateName, in an object that is new to the release
  bool takes_generated_names;     // in the manifest; a hook may always have one
  bool replaces_strictly;         // a replacement with an unknown field is refused
  bool updates_unlisted_objects;  // one that it finds in the cluster and not in the old manifest, once it has begun to
                                  // write
  bool post_renders_hooks;

  // Its command
  std::string_view rollback_flag;  // to undo an install or an upgrade that fails
  std::string_view replace_flag;
  bool has_wait_strategies;

  // Functions
  bool has_must_serializers;  // mustToYaml and mustToToml
  bool has_toml_1_1;          // reads TOML 1.1, and writes large floats with an exponent
  bool has_strict_url_hosts;  // urlParse wants IPv6 between brackets, and one colon in an HTTP host
};

// Newest first; the first is the default.
std::span<const HelmVersion> helm_versions();

// The version that a bare major means. Throws `invalid_request` if it is not supported.
const HelmVersion& helm_version(int major);

}  // namespace chartplan
