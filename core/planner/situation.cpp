#include "core/planner/situation.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/explore/explore.h"
#include "core/render/settled.h"

namespace chartplan::planner {
namespace {

using plan::Basis;

constexpr Basis basis_of(const Offline& /*against*/) { return Basis::offline; }
constexpr Basis basis_of(const PreviousState& /*against*/) { return Basis::state; }
constexpr Basis basis_of(const PreviousManifests& /*against*/) { return Basis::manifests; }
constexpr Basis basis_of(const LiveCluster& /*against*/) { return Basis::cluster; }
constexpr Basis basis_of(const UnknownCluster& /*against*/) { return Basis::unknown_cluster; }

void check_rollback(const Request& request, Basis basis) {
  const auto require = [](bool holds, const char* complaint) {
    if (!holds) throw Error(ErrorCode::invalid_request, complaint);
  };
  require(basis == Basis::cluster, "a rollback needs a cluster, since only that has the earlier revisions");
  require(!request.uninstall, "a release cannot be both rolled back and uninstalled");
  require(request.helm_options.description.empty() && request.helm_options.labels.empty(),
          "a rollback brings back the labels of its revision, and Helm gives it a description of its own");
  require(request.rotate.empty(), "a rollback brings back the generated values of its revision, and rotates none");
}

void check_request(const Request& request, Basis basis) {
  if (request.needs_chart() && !request.inputs.chart) throw Error(ErrorCode::invalid_request, "a plan needs a chart");
  if (request.rollback) check_rollback(request, basis);
  if (request.uninstall && basis == Basis::offline) {
    throw Error(ErrorCode::invalid_request,
                "a plan to uninstall needs a cluster, a previous state or previous manifests");
  }
  if (request.server_check == ServerCheck::required && basis != Basis::cluster && basis != Basis::unknown_cluster) {
    throw Error(ErrorCode::invalid_request, "the server check is required, but there is no cluster to ask");
  }
  if (request.redraw && !request.rotate.empty()) {
    throw Error(ErrorCode::invalid_request, "a plan cannot both rotate some generated values and redraw them all");
  }
  if (request.force_replace && request.server_side == true) {
    throw Error(ErrorCode::invalid_request, "Helm cannot both replace objects and apply them server-side");
  }
  const bool reuses = request.old_values == OldValues::reuse || request.old_values == OldValues::reset_then_reuse;
  if (reuses && (basis == Basis::offline || basis == Basis::manifests)) {
    throw Error(ErrorCode::invalid_request, "reusing values needs a cluster or a previous state to read them from");
  }
}

std::vector<manifest::Object> chart_crds(const render::Inputs& inputs) {
  return explore::parse_crds(render::crd_files(inputs));
}

manifest::Scopes known_scopes(const render::Inputs& inputs, Basis basis, const release::Discovery* discovery) {
  manifest::Scopes scopes;
  if (discovery != nullptr) {
    for (const auto& [api_version, kinds] : discovery->resources) {
      for (const auto& [kind, resource] : kinds)
        scopes.add(manifest::group_of(api_version), kind, resource.is_namespaced);
    }
  } else if (basis == Basis::manifests && inputs.chart) {
    for (const manifest::Object& crd : chart_crds(inputs)) scopes.add_definition(crd.value);
  }
  return scopes;
}

installed::History read_history(const Request& request, const render::Inputs& inputs, const manifest::Scopes& scopes) {
  if (const auto& rollback = request.rollback)
    return installed::history_for_rollback(*cluster_of(request), inputs, scopes, rollback->from, rollback->to);
  const Against& against = request.against;
  if (const auto* live = std::get_if<LiveCluster>(&against))
    return installed::history_in_cluster(*live->cluster, inputs, scopes);
  if (const auto* state = std::get_if<PreviousState>(&against))
    return installed::history_in_state(state->json, inputs, scopes);
  if (const auto* plain = std::get_if<PreviousManifests>(&against))
    return installed::history_in_manifests(plain->yaml, inputs, scopes);
  return {};
}

void add_api_versions(const std::vector<manifest::Object>& crds, std::vector<std::string>& api_versions) {
  for (const manifest::Object& crd : crds) {
    const Value& spec = crd.value["spec"];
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

// Helm installs crds/ before it asks the cluster what it serves.
render::Capabilities capabilities_in(const release::Discovery& discovery, const render::Inputs& inputs,
                                     bool installs_crds) {
  render::Capabilities capabilities{.kube_version = discovery.git_version,
                                    .api_versions = discovery.api_versions,
                                    .is_discovered = true,
                                    .kube_minor = discovery.minor};
  if (installs_crds) add_api_versions(chart_crds(inputs), capabilities.api_versions);
  return capabilities;
}

// Gives the inputs the next revision and the values that Helm would reuse. Returns whether there are any such.
bool continue_release(const installed::History& history, Basis basis, OldValues policy, render::Inputs& inputs) {
  if (basis == Basis::unknown_cluster) {
    inputs.capabilities.is_unknown = true;
    inputs.release.is_unknown = true;
    carry_unknown_values(policy, inputs);
  }
  if (basis != Basis::cluster && basis != Basis::state) return false;
  inputs.release.is_upgrade = history.newest != nullptr;
  inputs.release.revision = inputs.release.is_upgrade ? history.newest_number + 1 : 1;
  return history.deployed && carry_old_values(policy, *history.deployed, inputs);
}

// Only Helm's record says how a revision was applied. Without it, that is taken to have been Helm's own choice.
bool applies_server_side(const Request& request, Basis basis, const installed::History& history) {
  const auto& model = history.wanted ? history.wanted : history.newest;
  const bool as_before = basis != Basis::cluster || !model || model->apply_method == release::ApplyMethod::server_side;
  return request.inputs.helm->applies_server_side && request.server_side.value_or(as_before && !request.force_replace);
}

}  // namespace

std::string Situation::chart_digest() const { return inputs.chart ? concat("sha256:", inputs.chart->digest()) : ""; }

release::Cluster* cluster_of(const Request& request) {
  const auto* live = std::get_if<LiveCluster>(&request.against);
  return live != nullptr ? live->cluster : nullptr;
}

Situation survey(const Request& request) {
  const Basis basis = std::visit([](const auto& against) { return basis_of(against); }, request.against);
  check_request(request, basis);
  render::Inputs inputs = request.inputs;
  if (!request.needs_chart()) inputs.chart = nullptr;
  if (request.rollback) inputs.values = Value::of_map();

  const release::Discovery* discovery = basis == Basis::cluster ? &cluster_of(request)->discovery() : nullptr;
  manifest::Scopes scopes = known_scopes(inputs, basis, discovery);
  installed::History history = read_history(request, inputs, scopes);
  const bool server_side = applies_server_side(request, basis, history);

  const bool carries_old_values = inputs.chart && continue_release(history, basis, request.old_values, inputs);
  if (const auto* state = std::get_if<PreviousState>(&request.against); state != nullptr && state->keeps_revision) {
    inputs.release = request.inputs.release;
  }
  if (inputs.chart && discovery != nullptr) {
    inputs.capabilities = capabilities_in(*discovery, inputs, !history.newest && !request.skip_crds);
  }
  return {request,
          basis,
          discovery,
          std::move(scopes),
          manifest::IgnoreRules(request.ignore),
          std::move(history),
          std::move(inputs),
          carries_old_values,
          server_side};
}

}  // namespace chartplan::planner
