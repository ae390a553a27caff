#include "core/compare/objects.h"

#include <optional>
#include <set>

#include "core/base/budget.h"
#include "core/manifest/content.h"

namespace chartplan::compare {
namespace {

using manifest::Object;
using manifest::ObjectPair;
using manifest::StoredObject;
using plan::Action;

std::vector<manifest::FieldChange> changed_fields(const Value& before, const Value& after) {
  if (after.is_unknown()) return {{.before = before, .after = after}};
  return manifest::diff(before, after);
}

DraftChange arriving(const ObjectPair& pair) {
  const Object& next = *pair.after;
  DraftChange change{.identity = next.identity,
                     .source = next.source,
                     .action = Action::create,
                     .conditional = next.conditional,
                     .decided_by = next.decided_by,
                     .after = next.value};
  if (pair.before == nullptr) return change;
  change.before = pair.before->marked(next.value.is_map() ? next.value : Value());
  change.fields = changed_fields(change.before, change.after);
  change.action = pair.is_guess ? Action::replace : Action::update;
  return change;
}

DraftChange leaving(const StoredObject& old, const std::vector<const Object*>& nameless, bool complete) {
  DraftChange change{
      .source = old.source(), .action = Action::remove, .conditional = !complete, .before = old.marked()};
  change.identity = manifest::identity_of(change.before);
  spend_steps(nameless.size());
  std::set<Source> sources;
  for (const Object* next : nameless) {
    if (!old.may_become(next->identity)) continue;
    change.conditional = true;
    const manifest::Identity& id = next->identity;
    for (Source& source : sources_of(Value::of_list({id.api_version, id.kind, id.namespace_, id.name}))) {
      sources.insert(std::move(source));
    }
  }
  change.decided_by.assign(sources.begin(), sources.end());
  return change;
}

std::optional<std::string> policy_of(const Value& object) {
  return manifest::reveal_scalar(manifest::annotation_of(object, "helm.sh/resource-policy"));
}

void apply_ignore_rules(const manifest::IgnoreRules& ignore, DraftChange& change) {
  change.ignored = ignore.ignores_object(change.identity);
  if (change.ignored) change.fields.clear();
  ignore.filter(change.identity, change.fields);
  if (change.ignored || (change.action == Action::update && change.fields.empty())) change.action = Action::none;
}

}  // namespace

std::vector<DraftChange> compare_objects(std::span<const ObjectPair> pairs, bool complete,
                                         const manifest::IgnoreRules& ignore) {
  std::vector<const Object*> nameless;
  for (const ObjectPair& pair : pairs) {
    if (pair.is_guess) nameless.push_back(pair.after);
  }
  std::vector<DraftChange> changes;
  changes.reserve(pairs.size());
  for (const ObjectPair& pair : pairs) {
    changes.push_back(pair.after != nullptr ? arriving(pair) : leaving(*pair.before, nameless, complete));
    apply_ignore_rules(ignore, changes.back());
  }
  return changes;
}

void leave_behind(DraftChange& change) {
  if (change.ignored) return;
  change.left_behind = true;
  change.action = Action::none;
}

bool is_kept_by_upgrade(const Value& live) { return policy_of(live) == "keep"; }

// It deletes only the documents that have no policy at all, and it does not look into a List.
bool is_kept_by_uninstall(const StoredObject& object) { return policy_of(object.reveal_head()).has_value(); }

}  // namespace chartplan::compare
