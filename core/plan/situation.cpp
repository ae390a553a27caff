#include "core/plan/situation.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/chart/effective.h"
#include "core/plan/installed/old_values.h"

namespace chartplan::plan {
namespace {

release::Cluster* cluster_of(const Against& against) {
  const auto* live = std::get_if<LiveCluster>(&against);
  return live != nullptr ? live->cluster : nullptr;
}

manifest::Scopes discovered_scopes(release::Cluster* cluster) {
  manifest::Scopes scopes;
  if (cluster == nullptr) return scopes;
  for (const auto& [api_version, kinds] : cluster->discovery().resources) {
    for (const auto& [kind, resource] : kinds)
      scopes.add(manifest::group_of(api_version), kind, resource.is_namespaced);
  }
  return scopes;
}

// A subchart that may be enabled counts.
chart::Effective settled(const render::Inputs& inputs) {
  return chart::settle(*inputs.chart, inputs.values, inputs.secrecy, *inputs.helm, [](const Value&) { return true; });
}

std::vector<Rendered> chart_crds(const render::Inputs& inputs) {
  return parse_crds(chart::crds_of(settled(inputs).root));
}

// Helm installs crds/ before it asks the cluster what it serves.
void add_api_versions(const std::vector<Rendered>& crds, std::vector<std::string>& api_versions) {
  for (const Rendered& crd : crds) {
    const Value& spec = crd.object["spec"];
    for (const Value& version : spec["versions"].items()) {
      if (!version["served"].is_bool() || !version["served"].boolean()) continue;
      const std::string api_version = concat(spec["group"].string_or(), '/', version["name"].string_or());
      api_versions.push_back(api_version);
      api_versions.push_back(concat(api_version, '/', spec["names"]["kind"].string_or()));
    }
  }
  std::ranges::sort(api_versions);
  api_versions.erase(std::ranges::unique(api_versions).begin(), api_versions.end());
}

void see_cluster(Situation& situation) {
  const release::Discovery& discovery = situation.cluster->discovery();
  render::Capabilities& capabilities = situation.inputs.capabilities;
  capabilities = {.kube_version = discovery.git_version,
                  .api_versions = discovery.api_versions,
                  .is_discovered = true,
                  .kube_minor = discovery.minor};
  if (!situation.baseline.newest && !situation.request.skip_crds) {
    add_api_versions(chart_crds(situation.inputs), capabilities.api_versions);
  }
}

bool applies_server_side(const Request& request, const Baseline& baseline) {
  const bool as_before = !baseline.newest || baseline.newest->apply_method == release::ApplyMethod::server_side;
  return request.inputs.helm->applies_server_side && request.server_side.value_or(as_before);
}

void check_request(const Request& request, Basis basis) {
  if (!request.uninstall && !request.inputs.chart) throw Error(ErrorCode::invalid_request, "a plan needs a chart");
  if (request.uninstall && basis == Basis::offline) {
    throw Error(ErrorCode::invalid_request,
                "a plan to uninstall needs a cluster, a previous state or previous manifests");
  }
  const bool reuses = request.old_values == OldValues::reuse || request.old_values == OldValues::reset_then_reuse;
  if (reuses && (basis == Basis::offline || basis == Basis::manifests)) {
    throw Error(ErrorCode::invalid_request, "reusing values needs a cluster or a previous state to read them from");
  }
}

}  // namespace

Situation::Situation(const Request& asked)
    : request(asked),
      basis(static_cast<Basis>(asked.against.index())),
      cluster(cluster_of(asked.against)),
      reads(cluster),
      inputs(asked.inputs) {
  check_request(request, basis);
  scopes = discovered_scopes(cluster);
  if (basis == Basis::manifests && !request.uninstall) {
    for (const Rendered& crd : chart_crds(inputs)) scopes.add_definition(crd.object);
  }
  baseline = read_baseline(request, scopes);
  server_side = applies_server_side(request, baseline);
  if (request.uninstall) return;

  chart_digest = concat("sha256:", inputs.chart->digest());
  if (basis == Basis::unknown_cluster) {
    inputs.capabilities.is_unknown = true;
    inputs.release.is_unknown = true;
    carry_unknown_values(request.old_values, inputs);
  } else if (basis == Basis::cluster || basis == Basis::state) {
    inputs.release.is_upgrade = baseline.newest != nullptr;
    inputs.release.revision = inputs.release.is_upgrade ? baseline.newest_number + 1 : 1;
    if (baseline.deployed) carries_old_values = carry_old_values(request.old_values, *baseline.deployed, inputs);
    if (cluster != nullptr) see_cluster(*this);
  }
}

std::vector<release::Document> crd_files(const render::Inputs& inputs) {
  std::vector<release::Document> files;
  for (const chart::CrdFile& file : chart::crds_of(settled(inputs).root)) {
    files.push_back({file.path, std::string(file.text())});
  }
  return files;
}

Value effective_values(const render::Inputs& inputs) { return settled(inputs).values; }

}  // namespace chartplan::plan
