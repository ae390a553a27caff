#include "core/compare/leftovers.h"

#include <algorithm>
#include <map>

#include <set>
#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/compare/live.h"
#include "core/compare/objects.h"
#include "core/manifest/content.h"
#include "core/manifest/path.h"

namespace chartplan::compare {
namespace {

using manifest::StoredObject;
using plan::Presence;

// One that is not known yet finds nothing.
using ObjectsByKey = std::map<std::optional<manifest::ObjectKey>, std::vector<const StoredObject*>>;

ObjectsByKey failed_objects(const installed::History& history) {
  ObjectsByKey objects;
  for (const auto& revision : history.failed) {
    for (const StoredObject& object : revision->objects.manifests) objects[object.key()].push_back(&object);
  }
  return objects;
}

// An index stands for every item, since a list may be in another order in each revision.
bool has_secret_at(const Value& value, std::span<const manifest::Step> path) {
  const Nesting nesting;
  if (path.empty() || !value.is_plain() || !manifest::is_collection(value)) return has_secrets(value);
  if (!path[0].index) return has_secret_at(value[path[0].key], path.subspan(1));
  return std::ranges::any_of(value.items(), [&](const Value& item) { return has_secret_at(item, path.subspan(1)); });
}

void mark_live_side(const Value& failed, manifest::Path& path, Value& live) {
  if (live.is_nil() || !has_secret_at(failed, path)) return;
  live = live.with_sensitive();
  if (path.empty() || !path.back().index) return;
  manifest::Path to_label = path;
  to_label.push_back({.key = path.back().key});
  if (has_secret_at(failed, to_label)) path.back() = {.index = path.back().index};
}

// The live objects of the deployed and the failed revisions that the plan does not list.
std::vector<DraftChange> find_strays(const Terms& terms, release::ClusterReads& cluster, const plan::Draft& draft) {
  std::set<std::optional<manifest::ObjectKey>> listed;
  for (const DraftChange& change : draft.changes) listed.insert(key_of(change.identity));
  auto revisions = terms.history.failed;
  if (terms.is_uninstall) revisions.push_back(terms.history.deployed);
  std::vector<StoredObject> unlisted;
  for (const auto& revision : revisions) {
    for (const StoredObject& object : revision->objects.manifests) {
      if (listed.insert(object.key()).second) unlisted.push_back(object);
    }
  }
  std::vector<DraftChange> changes = compare_objects(pair_objects(unlisted, {}), true, terms.ignore);
  const std::vector<std::optional<Value>> live = read_live(cluster, changes);
  std::vector<DraftChange> strays;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (changes[i].ignored || live[i].value_or(Value()).is_nil()) continue;
    DraftChange& stray = strays.emplace_back(std::move(changes[i]));
    leave_behind(stray);
    stray.live = Presence::present;
  }
  return strays;
}

// An item that has a name is found by it, and not by its position.
bool has_field(const Value& live, std::span<const manifest::Step> path) {
  const Nesting nesting;
  if (path.empty() || live.is_nil()) return !live.is_nil();
  const manifest::Step& step = path[0];
  if (!step.index) return has_field(live[step.key], path.subspan(1));
  const auto items = live.items();
  if (step.key.empty()) return *step.index < items.size() && has_field(items[*step.index], path.subspan(1));
  return std::ranges::any_of(items, [&](const Value& item) {
    return manifest::reveal_scalar(item[step.key]) == step.label && has_field(item, path.subspan(1));
  });
}

// An item that has a name is the same wherever it stands.
manifest::Path by_names_alone(manifest::Path path) {
  for (manifest::Step& step : path) {
    if (step.index && !step.key.empty()) step.index = 0;
  }
  return path;
}

// Those that the live object has, and neither side of the change does.
std::set<manifest::Path> added_fields(const std::vector<const StoredObject*>& failed, const DraftChange& change,
                                      const Value& live, const manifest::IgnoreRules& ignore) {
  std::set<manifest::Path> paths;
  for (const StoredObject* object : failed) {
    std::vector<manifest::FieldChange> fields = manifest::diff(change.after, object->marked(change.after));
    ignore.filter(change.identity, fields);
    for (const manifest::FieldChange& field : fields) {
      if (field.edit == manifest::Edit::add && has_field(live, field.path)) {
        paths.insert(by_names_alone(field.path));
      }
    }
  }
  for (const manifest::FieldChange& field : change.fields) paths.erase(by_names_alone(field.path));
  return paths;
}

void warn_of_added_fields(const Terms& terms, release::ClusterReads& cluster, plan::Draft& draft) {
  const ObjectsByKey failed = failed_objects(terms.history);
  const std::vector<std::optional<Value>> live = read_live(cluster, draft.changes);
  for (std::size_t i = 0; i < draft.changes.size(); ++i) {
    const DraftChange& change = draft.changes[i];
    const auto found = failed.find(key_of(change.identity));
    if (found == failed.end() || change.ignored || !change.after.is_map()) continue;
    std::set<std::string> names;
    for (const manifest::Path& path : added_fields(found->second, change, live[i].value_or(Value()), terms.ignore)) {
      names.insert(describe(path));
    }
    if (names.empty()) continue;
    draft.warnings.push_back(
        {NoticeCode::leftover_field,
         concat(manifest::describe(change.identity), ": the apply ", terms.server_side ? "removes" : "leaves in place",
                " what a failed revision added: ", join(names, ", "), '.')});
  }
}

}  // namespace

void mark_leftovers(const installed::History& history, std::vector<DraftChange>& changes) {
  const ObjectsByKey failed = failed_objects(history);
  if (failed.empty()) return;
  for (DraftChange& change : changes) {
    const auto found = failed.find(key_of(change.identity));
    if (found == failed.end()) continue;
    for (const StoredObject* object : found->second) {
      const Value marked = object->marked();
      for (manifest::Drift& drift : change.drift) mark_live_side(marked, drift.field.path, drift.field.after);
      if (change.live != Presence::adopted) continue;
      for (manifest::FieldChange& field : change.fields) mark_live_side(marked, field.path, field.before);
    }
  }
}

void add_leftovers(const Terms& terms, release::ClusterReads& cluster, plan::Draft& draft) {
  if (terms.history.failed.empty()) return;
  for (DraftChange& stray : find_strays(terms, cluster, draft)) {
    if (terms.is_uninstall) {
      draft.changes.push_back(std::move(stray));
    } else {
      draft.warnings.push_back(
          {NoticeCode::leftover_object, concat(manifest::describe(stray.identity),
                                               " was created by a failed revision. Helm will leave it in the cluster, "
                                               "outside the release. Delete it by hand if it is not wanted.")});
    }
  }
  warn_of_added_fields(terms, cluster, draft);
}

}  // namespace chartplan::compare
