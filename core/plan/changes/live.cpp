#include "core/plan/changes/live.h"

#include <algorithm>

#include "core/manifest/canonical.h"
#include "core/plan/changes/compare.h"
#include "core/plan/changes/leftovers.h"

namespace chartplan::plan {
namespace {

bool has_address(const Change& change) {
  return manifest::key_of(change.identity) && !reveal_string(change.identity.name).empty();
}

bool belongs_to(const Value& live, const render::Release& release) {
  const Value& metadata = live["metadata"];
  return metadata["labels"]["app.kubernetes.io/managed-by"].string_or() == "Helm" &&
         metadata["annotations"]["meta.helm.sh/release-name"].string_or() == release.name &&
         metadata["annotations"]["meta.helm.sh/release-namespace"].string_or() == release.namespace_name;
}

class LiveComparison {
 public:
  LiveComparison(const Situation& situation, const manifest::IgnoreRules& ignore)
      : situation_(situation),
        ignore_(ignore),
        applier_{.server_side = situation.server_side,
                 .wrote_applied_last = situation.baseline.status == release::Status::deployed} {}

  void compare(const Value& live, Change& change) const {
    change.presence = live.is_nil() ? Presence::absent : Presence::present;
    if (change.after.is_nil()) {
      // An upgrade asks the live object whether to keep it, and an uninstall asks the manifest.
      if (!live.is_nil() && !situation_.request.uninstall) apply_keep_policy(live, false, change);
    } else if (live.is_nil()) {
      recreate(change);
    } else if (change.before.is_nil()) {
      adopt(live, change);
    } else {
      add_drift(live, change);
    }
    if (change.after.is_map() && (change.presence == Presence::present || change.presence == Presence::adopted)) {
      change.conflicts = manifest::find_conflicts(change.after, live, applier_);
    }
  }

 private:
  static void recreate(Change& change) {
    if (!change.ignored) change.action = Action::create;
    for (manifest::FieldChange& field : change.fields) field.immutable = false;
  }

  void adopt(const Value& live, Change& change) const {
    const bool may_adopt = situation_.request.take_ownership || belongs_to(live, situation_.inputs.release);
    change.presence = may_adopt ? Presence::adopted : Presence::foreign;
    if (!may_adopt || change.ignored) return;
    change.action = Action::update;
    if (change.after.is_map()) change.fields = differences_from_live(change.after, live);
    ignore_.filter(change.identity, change.fields);
  }

  void add_drift(const Value& live, Change& change) const {
    // The cluster answered in the new API version, in which the old manifest's fields may not exist.
    const bool is_comparable = reveal_string(change.before["apiVersion"]) == live["apiVersion"].string_or();
    if (change.ignored || !is_comparable || !change.after.is_map()) return;
    change.drift = manifest::find_drift(change.before, change.after, live, applier_);
    ignore_.filter(change.identity, change.drift);
    if (std::ranges::any_of(change.drift, &manifest::Drift::reverted)) change.action = Action::update;
  }

  const Situation& situation_;
  const manifest::IgnoreRules& ignore_;
  manifest::Applier applier_;
};

}  // namespace

std::vector<std::optional<Value>> read_live(Situation& situation, const std::vector<Change>& changes) {
  std::vector<manifest::Identity> identities;
  for (const Change& change : changes) {
    if (has_address(change)) identities.push_back(change.identity);
  }
  const std::vector<Value> objects = situation.reads.read_all(identities);
  std::vector<std::optional<Value>> live(changes.size());
  auto object = objects.begin();
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (!has_address(changes[i])) continue;
    live[i] = object->is_nil() ? Value() : manifest::canonical_live(*object);
    ++object;
  }
  return live;
}

void compare_with_cluster(Situation& situation, const manifest::IgnoreRules& ignore, std::vector<Change>& changes) {
  const LiveComparison comparison(situation, ignore);
  const std::vector<std::optional<Value>> live = read_live(situation, changes);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (const auto& object = live[i]) comparison.compare(*object, changes[i]);
  }
  mark_leftovers(situation.baseline, changes);
}

std::vector<manifest::FieldChange> differences_from_live(const Value& desired, const Value& live) {
  using manifest::Edit;
  std::vector<manifest::FieldChange> fields;
  for (manifest::Drift& drift : manifest::find_drift(desired, desired, live, {.wrote_applied_last = false})) {
    manifest::FieldChange& field = drift.field;
    if (field.edit == Edit::add && !drift.reverted) continue;
    if (field.edit != Edit::change) field.edit = field.edit == Edit::add ? Edit::remove : Edit::add;
    std::swap(field.before, field.after);
    fields.push_back(std::move(field));
  }
  return fields;
}

}  // namespace chartplan::plan
