#include "core/plan/changes/compare.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/plan/changes/pairing.h"

namespace chartplan::plan {
namespace {

std::vector<manifest::FieldChange> changed_fields(const Value& before, const Value& after) {
  if (after.is_unknown()) return {{.before = before, .after = after}};
  return manifest::diff(before, after);
}

Change arriving(const Pair& pair) {
  const Object& next = *pair.after;
  Change change{.identity = next.identity,
                .source = next.source,
                .action = Action::create,
                .conditional = next.conditional,
                .waits_for = next.waits_for,
                .after = next.value};
  if (pair.before == nullptr) return change;
  change.before = pair.before->masked(next.value.is_map() ? next.value : Value());
  change.fields = changed_fields(change.before, change.after);
  change.action = pair.is_guess ? Action::replace : Action::update;
  return change;
}

Change leaving(const Object& old, const std::vector<const Object*>& nameless, bool complete) {
  Change change{.source = old.source, .action = Action::remove, .conditional = !complete, .before = old.masked()};
  change.identity = manifest::identity_of(change.before);
  spend_steps(nameless.size());
  std::set<Source> sources;
  for (const Object* next : nameless) {
    if (!manifest::may_be_same(old.identity, next->identity)) continue;
    change.conditional = true;
    const manifest::Identity& id = next->identity;
    for (Source& source : sources_of(Value::of_list({id.api_version, id.kind, id.namespace_, id.name}))) {
      sources.insert(std::move(source));
    }
  }
  change.waits_for.assign(sources.begin(), sources.end());
  return change;
}

void apply_ignore_rules(const manifest::IgnoreRules& ignore, Change& change) {
  change.ignored = ignore.ignores_object(change.identity);
  if (change.ignored) change.fields.clear();
  ignore.filter(change.identity, change.fields);
  if (change.ignored || (change.action == Action::update && change.fields.empty())) change.action = Action::none;
}

}  // namespace

bool Change::matters() const { return !ignored && (action != Action::none || left_behind || conditional); }

std::vector<Change> compare(const std::vector<Object>& before, const std::vector<Object>& after, bool complete,
                            const manifest::IgnoreRules& ignore) {
  std::vector<Change> changes;
  std::vector<const Object*> nameless;
  for (const Pair& pair : pair_objects(before, after)) {
    if (pair.is_guess) nameless.push_back(pair.after);
    changes.push_back(pair.after != nullptr ? arriving(pair) : leaving(*pair.before, nameless, complete));
    apply_ignore_rules(ignore, changes.back());
  }
  return changes;
}

void apply_keep_policy(const Value& object, bool is_uninstall, Change& change) {
  if (!change.after.is_nil() || change.ignored) return;
  const std::string policy = reveal_string(object["metadata"]["annotations"]["helm.sh/resource-policy"]);
  // Helm forgives other spellings only when it uninstalls.
  change.left_behind = (is_uninstall ? ascii_lower(trim_space(policy)) : policy) == "keep";
  change.action = change.left_behind ? Action::none : Action::remove;
}

}  // namespace chartplan::plan
