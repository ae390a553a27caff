#include "core/installed/history.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/installed/late_guesses.h"
#include "core/installed/late_marks.h"
#include "core/memory/migration.h"
#include "core/release/cluster.h"
#include "core/release/frozen_chart.h"
#include "core/release/state.h"
#include "core/render/documents.h"

namespace chartplan::installed {
namespace {

using release::Status;

std::shared_ptr<const Revision> with_objects(Revision revision, const render::Inputs& inputs,
                                             const manifest::Scopes& scopes) {
  manifest::Objects objects = manifest::canonical_objects(parse_objects(revision.contents, ErrorCode::release),
                                                          parse_objects(revision.contents.crds, ErrorCode::release),
                                                          inputs.release.namespace_name, scopes);
  const Value records = revision.memory ? revision.memory->sensitive_fields : Value();
  revision.objects = as_stored(std::move(objects), records, suspects_in(revision, inputs));
  if (revision.memory) migrate(*revision.memory, revision.objects);
  mark_guesses(revision, inputs);
  return std::make_shared<const Revision>(std::move(revision));
}

Revision revision_of(release::Record record) {
  Revision revision{.contents = release::contents_of(record), .values = record.values};
  if (const auto json = release::frozen_memory(record.chart)) revision.memory = memory::read_memory(*json);
  revision.chart = std::move(record.chart);
  revision.apply_method = record.apply_method;
  return revision;
}

History deployed_as(int number, const std::shared_ptr<const Revision>& revision) {
  return {.newest = revision,
          .deployed = revision,
          .newest_number = number,
          .deployed_number = number,
          .status = Status::deployed};
}

bool is_from_crds_folder(std::string_view source) {
  return contains(source, "/crds/") && !contains(source, "/templates/");
}

}  // namespace

History history_in_cluster(release::Cluster& cluster, const render::Inputs& inputs, const manifest::Scopes& scopes) {
  const render::Release& release = inputs.release;
  const std::vector<release::HistoryEntry> entries = cluster.history(release.namespace_name, release.name);
  if (entries.empty()) return {};
  History history{.newest_number = entries.back().number, .status = entries.back().status};
  if (history.status == Status::uninstalled) return history;

  const auto read = [&](int number) {
    return with_objects(revision_of(cluster.record(release.namespace_name, release.name, number)), inputs, scopes);
  };
  const auto deployed =
      std::ranges::find(entries.rbegin(), entries.rend(), Status::deployed, &release::HistoryEntry::status);
  history.deployed_number = deployed == entries.rend() ? history.newest_number : deployed->number;
  history.newest = read(history.newest_number);
  history.deployed = history.deployed_number == history.newest_number ? history.newest : read(history.deployed_number);
  for (auto it = entries.rbegin(); it != deployed && it->status != Status::uninstalled; ++it) {
    if (it->number == history.deployed_number || it->status == Status::superseded) continue;
    history.failed.push_back(it->number == history.newest_number ? history.newest : read(it->number));
  }
  return history;
}

History history_in_state(std::string_view json, const render::Inputs& inputs, const manifest::Scopes& scopes) {
  release::State state = release::read_state(json);
  const render::Release& release = inputs.release;
  if (state.name != release.name || state.namespace_name != release.namespace_name) {
    throw Error(ErrorCode::invalid_request, concat("the previous state is that of release ", state.namespace_name, '/',
                                                   state.name, ", not ", release.namespace_name, '/', release.name));
  }
  Revision revision{.contents = std::move(state.contents),
                    .memory = memory::read_memory(state.memory),
                    .values = state.values,
                    .chart = {.metadata = Value::of_map({{"version", state.chart_version}}), .values = state.defaults}};
  return deployed_as(state.revision, with_objects(std::move(revision), inputs, scopes));
}

History history_in_manifests(std::string_view yaml, const render::Inputs& inputs, const manifest::Scopes& scopes) {
  std::vector<manifest::Object> objects;
  std::vector<manifest::Object> crds;
  std::string source;
  const std::string lines = replace_all(replace_all(yaml, "\r\n", "\n"), "\r", "\n");  // as YAML itself reads them
  for (manifest::Object& object : parse_objects(release::split_documents(lines), ErrorCode::manifest)) {
    if (!object.source.empty()) source = object.source;  // a file of crds/ has one comment for all its documents
    object.is_hook = render::role_of(object.value) != render::Role::manifest;
    (is_from_crds_folder(source) ? crds : objects).push_back(std::move(object));
  }
  Revision revision{.objects = as_stored(canonical_objects(objects, crds, inputs.release.namespace_name, scopes), {},
                                         suspects_in_manifests(inputs))};
  mark_guesses_in_manifests(revision, inputs);
  return deployed_as(0, std::make_shared<const Revision>(std::move(revision)));
}

}  // namespace chartplan::installed
