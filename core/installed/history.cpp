#include "core/installed/history.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/installed/late_guesses.h"
#include "core/installed/late_marks.h"
#include "core/installed/old_values.h"
#include "core/memory/migration.h"
#include "core/release/cluster.h"
#include "core/release/frozen_chart.h"
#include "core/release/state.h"
#include "core/render/documents.h"

namespace chartplan::installed {
namespace {

using release::Status;
using Entries = std::vector<release::HistoryEntry>;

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
  Revision revision{.number = record.revision, .contents = release::contents_of(record), .values = record.values};
  if (const auto json = release::frozen_memory(record.chart)) revision.memory = memory::read_memory(*json);
  revision.chart = std::move(record.chart);
  revision.apply_method = record.apply_method;
  return revision;
}

std::shared_ptr<const Revision> read_revision(release::Cluster& cluster, const render::Inputs& inputs,
                                              const manifest::Scopes& scopes, int number) {
  const render::Release& release = inputs.release;
  return with_objects(revision_of(cluster.record(release.namespace_name, release.name, number)), inputs, scopes);
}

History history_of(const Entries& entries, release::Cluster& cluster, const render::Inputs& inputs,
                   const manifest::Scopes& scopes) {
  if (entries.empty()) return {};
  const release::HistoryEntry& newest = entries.back();
  History history{.newest_number = newest.number, .status = newest.status, .record_uid = newest.record_uid};
  if (history.status == Status::uninstalled) return history;

  history.newest = read_revision(cluster, inputs, scopes, newest.number);
  const auto read = [&](int number) {
    return number == newest.number ? history.newest : read_revision(cluster, inputs, scopes, number);
  };
  const auto deployed =
      std::ranges::find(entries.rbegin(), entries.rend(), Status::deployed, &release::HistoryEntry::status);
  history.deployed_number = deployed == entries.rend() ? newest.number : deployed->number;
  history.deployed = read(history.deployed_number);
  for (auto it = entries.rbegin(); it != deployed && it->status != Status::uninstalled; ++it) {
    if (it->number != history.deployed_number && it->status != Status::superseded)
      history.failed.push_back(read(it->number));
  }
  return history;
}

void require_kept(const Entries& entries, const render::Release& release, int number) {
  if (std::ranges::count(entries, number, &release::HistoryEntry::number) > 0) return;
  const std::string name = concat(release.namespace_name, '/', release.name);
  if (entries.empty())
    throw Error(ErrorCode::not_found,
                concat("there is no release ", name, "; check its name, its namespace and the cluster"));
  std::vector<std::string> kept;
  for (const release::HistoryEntry& entry : entries) kept.push_back(concat(entry.number));
  throw Error(ErrorCode::not_found,
              concat("release ", name, " has no ", number == 0 ? "earlier revision" : concat("revision ", number),
                     "; its history holds ", join(kept, ", ")));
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

std::vector<release::Document> documents_in(std::string_view yaml) {
  return release::split_documents(replace_all(replace_all(yaml, "\r\n", "\n"), "\r", "\n"));  // as YAML reads lines
}

manifest::Objects objects_in_manifests(std::string_view yaml, const std::string& default_namespace,
                                       const manifest::Scopes& scopes) {
  std::vector<manifest::Object> objects = parse_objects(documents_in(yaml), ErrorCode::manifest);
  std::vector<manifest::Object> crds;
  std::string source;
  for (manifest::Object& object : objects) {
    if (!object.source.empty()) source = object.source;  // a file of crds/ has one comment for all its documents
    object.is_hook = render::role_of(object.value) != render::Role::manifest;
    if (is_from_crds_folder(source)) crds.push_back(std::exchange(object, {}));
  }
  std::erase_if(objects, [](const manifest::Object& object) { return object.value.is_nil(); });
  return canonical_objects(objects, crds, default_namespace, scopes);
}

}  // namespace

History history_in_cluster(release::Cluster& cluster, const render::Inputs& inputs, const manifest::Scopes& scopes) {
  return history_of(cluster.history(inputs.release.namespace_name, inputs.release.name), cluster, inputs, scopes);
}

History history_for_rollback(release::Cluster& cluster, const render::Inputs& inputs, const manifest::Scopes& scopes,
                             int from, int to) {
  Entries entries = cluster.history(inputs.release.namespace_name, inputs.release.name);
  if (from != 0) require_kept(entries, inputs.release, from);
  if (to == 0 && !entries.empty()) to = entries.back().number - (from == 0 ? 1 : 0);
  require_kept(entries, inputs.release, to);
  if (from != 0) entries = {{.number = from, .status = Status::deployed}};

  History history = history_of(entries, cluster, inputs, scopes);
  if (!history.newest) history.newest = read_revision(cluster, inputs, scopes, history.newest_number);
  if (history.deployed && history.deployed != history.newest) history.failed.push_back(history.deployed);
  history.deployed = history.newest;
  history.deployed_number = history.newest_number;

  // What has been marked since is a secret in the earlier revision too.
  render::Inputs with_marks = inputs;
  if (history.newest->memory) with_marks.values = marked_values(*history.newest);
  history.wanted = read_revision(cluster, with_marks, scopes, to);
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
  manifest::Objects objects = objects_in_manifests(yaml, inputs.release.namespace_name, scopes);
  Revision revision{.objects = as_stored(std::move(objects), {}, suspects_in_manifests(inputs))};
  mark_guesses_in_manifests(revision, inputs);
  return deployed_as(0, std::make_shared<const Revision>(std::move(revision)));
}

}  // namespace chartplan::installed
