#include "core/plan/changes/leftovers.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/path.h"
#include "core/plan/changes/compare.h"
#include "core/plan/changes/live.h"

namespace chartplan::plan {
namespace {

using ObjectsByPlace = std::map<std::string, std::vector<const Object*>>;

ObjectsByPlace failed_objects(const Baseline& baseline) {
  ObjectsByPlace objects;
  for (const auto& revision : baseline.failed) {
    for (const Object& object : revision->objects.manifests) objects[place_of(object.identity)].push_back(&object);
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
std::vector<Change> find_strays(Situation& situation, const manifest::IgnoreRules& ignore, const Plan& plan) {
  std::set<std::string> listed;
  for (const Change& change : plan.changes) listed.insert(place_of(change.identity));
  auto revisions = situation.baseline.failed;
  if (situation.request.uninstall) revisions.push_back(situation.baseline.deployed);
  std::vector<Object> unlisted;
  for (const auto& revision : revisions) {
    for (const Object& object : revision->objects.manifests) {
      if (listed.insert(place_of(object.identity)).second) unlisted.push_back(object);
    }
  }
  std::vector<Change> changes = compare(unlisted, {}, true, ignore);
  const std::vector<std::optional<Value>> live = read_live(situation, changes);
  std::vector<Change> strays;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (changes[i].ignored || live[i].value_or(Value()).is_nil()) continue;
    Change& stray = strays.emplace_back(std::move(changes[i]));
    stray.action = Action::none;
    stray.left_behind = true;
    stray.presence = Presence::present;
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

// Those that the live object has, and neither side of the change does.
std::set<std::string> added_fields(const std::vector<const Object*>& failed, const Change& change, const Value& live,
                                   const manifest::IgnoreRules& ignore) {
  std::set<std::string> names;
  for (const Object* object : failed) {
    std::vector<manifest::FieldChange> fields = manifest::diff(change.after, object->masked(change.after));
    ignore.filter(change.identity, fields);
    for (const manifest::FieldChange& field : fields) {
      if (field.edit == manifest::Edit::add && has_field(live, field.path)) {
        names.insert(manifest::describe(field.path));
      }
    }
  }
  for (const manifest::FieldChange& field : change.fields) names.erase(manifest::describe(field.path));
  return names;
}

void warn_of_added_fields(Situation& situation, const manifest::IgnoreRules& ignore, Plan& plan) {
  const ObjectsByPlace failed = failed_objects(situation.baseline);
  const std::vector<std::optional<Value>> live = read_live(situation, plan.changes);
  for (std::size_t i = 0; i < plan.changes.size(); ++i) {
    const Change& change = plan.changes[i];
    const auto found = failed.find(place_of(change.identity));
    if (found == failed.end() || change.ignored || !change.after.is_map()) continue;
    const std::set<std::string> names = added_fields(found->second, change, live[i].value_or(Value()), ignore);
    if (names.empty()) continue;
    plan.warnings.push_back({"leftover_field", concat(manifest::describe(change.identity), ": the apply ",
                                                      situation.server_side ? "removes" : "leaves in place",
                                                      " what a failed revision added: ", join(names, ", "), '.')});
  }
}

}  // namespace

void mark_leftovers(const Baseline& baseline, std::vector<Change>& changes) {
  const ObjectsByPlace failed = failed_objects(baseline);
  if (failed.empty()) return;
  for (Change& change : changes) {
    const auto found = failed.find(place_of(change.identity));
    if (found == failed.end()) continue;
    for (const Object* object : found->second) {
      const Value marked = object->masked();
      for (manifest::Drift& drift : change.drift) mark_live_side(marked, drift.field.path, drift.field.after);
      if (change.presence != Presence::adopted) continue;
      for (manifest::FieldChange& field : change.fields) mark_live_side(marked, field.path, field.before);
    }
  }
}

void add_leftovers(Situation& situation, const manifest::IgnoreRules& ignore, Plan& plan) {
  if (situation.baseline.failed.empty()) return;
  for (Change& stray : find_strays(situation, ignore, plan)) {
    if (situation.request.uninstall) {
      plan.changes.push_back(std::move(stray));
    } else {
      plan.warnings.push_back(
          {"leftover_object",
           concat(manifest::describe(stray.identity),
                  " was created by a failed revision. Helm will leave it in the cluster, outside the release.")});
    }
  }
  warn_of_added_fields(situation, ignore, plan);
}

}  // namespace chartplan::plan
