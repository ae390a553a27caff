#include "core/plan/installed/baseline.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/plan/secrets/late_marks.h"
#include "core/plan/secrets/rewrite.h"
#include "core/release/cluster.h"
#include "core/release/frozen_chart.h"
#include "core/release/state.h"
#include "core/render/documents.h"

namespace chartplan::plan {
namespace {

using release::Status;

std::shared_ptr<const Revision> with_objects(Revision revision, const Request& request,
                                             const manifest::Scopes& scopes) {
  const release::Contents& contents = revision.contents;
  revision.objects =
      make_objects(parse_documents(contents, ErrorCode::release), parse_documents(contents.crds, ErrorCode::release),
                   request.inputs.release.namespace_name, scopes);
  mark_stored(revision.objects, revision.memory ? revision.memory->sensitive_fields : Value(),
              suspects_in(revision, request));
  return std::make_shared<const Revision>(std::move(revision));
}

Revision revision_of(release::Record record) {
  Revision revision{.contents = release::contents_of(record), .values = record.values};
  if (const auto memory = release::frozen_memory(record.chart)) revision.memory = release::read_memory(*memory);
  revision.chart = std::move(record.chart);
  revision.apply_method = record.apply_method;
  return revision;
}

Baseline from_cluster(release::Cluster& cluster, const Request& request, const manifest::Scopes& scopes) {
  const render::Release& release = request.inputs.release;
  const std::vector<release::Revision> history = cluster.history(release.namespace_name, release.name);
  if (history.empty()) return {};
  Baseline baseline{.newest_number = history.back().number, .status = history.back().status};
  if (baseline.status == Status::uninstalled) return baseline;

  const auto read = [&](int number) {
    return with_objects(revision_of(cluster.record(release.namespace_name, release.name, number)), request, scopes);
  };
  const auto deployed =
      std::ranges::find(history.rbegin(), history.rend(), Status::deployed, &release::Revision::status);
  baseline.deployed_number = deployed == history.rend() ? baseline.newest_number : deployed->number;
  baseline.newest = read(baseline.newest_number);
  baseline.deployed =
      baseline.deployed_number == baseline.newest_number ? baseline.newest : read(baseline.deployed_number);
  for (auto it = history.rbegin(); it != deployed && it->status != Status::uninstalled; ++it) {
    if (it->number == baseline.deployed_number || it->status == Status::superseded) continue;
    baseline.failed.push_back(it->number == baseline.newest_number ? baseline.newest : read(it->number));
  }
  return baseline;
}

Baseline deployed_as(int number, const std::shared_ptr<const Revision>& revision) {
  return {.newest = revision,
          .deployed = revision,
          .newest_number = number,
          .deployed_number = number,
          .status = Status::deployed};
}

Baseline from_state(std::string_view json, const Request& request, const manifest::Scopes& scopes) {
  release::State state = release::read_state(json);
  const render::Release& release = request.inputs.release;
  if (state.name != release.name || state.namespace_name != release.namespace_name) {
    throw Error(ErrorCode::invalid_request, concat("the previous state is that of release ", state.namespace_name, '/',
                                                   state.name, ", not ", release.namespace_name, '/', release.name));
  }
  Revision revision{.contents = std::move(state.contents),
                    .memory = release::read_memory(state.memory),
                    .values = state.values,
                    .chart = {.metadata = Value::of_map({{"version", state.chart_version}}), .values = state.defaults}};
  return deployed_as(state.revision, with_objects(std::move(revision), request, scopes));
}

bool is_from_crds_folder(std::string_view source) {
  return contains(source, "/crds/") && !contains(source, "/templates/");
}

Baseline from_manifests(std::string_view yaml, const Request& request, const manifest::Scopes& scopes) {
  std::vector<Rendered> documents;
  std::vector<Rendered> crds;
  std::string source;
  const std::string lines = replace_all(replace_all(yaml, "\r\n", "\n"), "\r", "\n");  // as YAML itself reads them
  for (Rendered& document : parse_documents(release::split_documents(lines), ErrorCode::manifest)) {
    if (!document.source.empty()) source = document.source;  // a file of crds/ has one comment for all its documents
    document.is_hook = render::role_of(document.object) != render::Role::manifest;
    (is_from_crds_folder(source) ? crds : documents).push_back(std::move(document));
  }
  Revision revision{.objects = make_objects(documents, crds, request.inputs.release.namespace_name, scopes)};
  mark_stored(revision.objects, {}, suspects_in_manifests(request));
  return deployed_as(0, std::make_shared<const Revision>(std::move(revision)));
}

}  // namespace

Value Revision::marked_values() const {
  if (!memory) return mark_sensitive(values);
  return mark_sensitive_at(values, {memory->sensitive_values.begin(), memory->sensitive_values.end()});
}

Baseline read_baseline(const Request& request, const manifest::Scopes& scopes) {
  if (const auto* live = std::get_if<LiveCluster>(&request.against))
    return from_cluster(*live->cluster, request, scopes);
  if (const auto* state = std::get_if<PreviousState>(&request.against)) return from_state(state->json, request, scopes);
  if (const auto* plain = std::get_if<PreviousManifests>(&request.against)) {
    return from_manifests(plain->yaml, request, scopes);
  }
  return {};
}

}  // namespace chartplan::plan
