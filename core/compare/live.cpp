#include "core/compare/live.h"

#include <algorithm>

#include "core/compare/leftovers.h"
#include "core/compare/objects.h"
#include "core/manifest/canonical.h"
#include "core/manifest/content.h"
#include "core/outcome/managed_fields.h"

namespace chartplan::compare {
namespace {

using plan::Action;
using plan::Presence;

bool has_address(const DraftChange& change) {
  const auto key = manifest::key_of(change.identity);
  return key && !key->name.empty();
}

bool belongs_to(const Value& live, const render::Release& release) {
  const Value& metadata = live["metadata"];
  return metadata["labels"]["app.kubernetes.io/managed-by"].string_or() == "Helm" &&
         metadata["annotations"]["meta.helm.sh/release-name"].string_or() == release.name &&
         metadata["annotations"]["meta.helm.sh/release-namespace"].string_or() == release.namespace_name;
}

class LiveComparison {
 public:
  LiveComparison(const Terms& terms, manifest::Applier applier) : terms_(terms), applier_(std::move(applier)) {}

  void compare(const Value& live, DraftChange& change) const {
    change.live = live.is_nil() ? Presence::absent : Presence::present;
    if (change.after.is_nil()) {
      if (terms_.is_uninstall ? is_spared(live) : is_kept_by_upgrade(live)) leave_behind(change);
    } else if (live.is_nil()) {
      if (!change.ignored && !(change.action == Action::none && expires(change.before))) change.action = Action::create;
    } else if (change.before.is_nil()) {
      adopt(live, change);
    } else if (manifest::reveal_string(change.before.child("apiVersion")) == live["apiVersion"].string_or()) {
      add_drift(live, change);
    } else if (!may_adopt(live)) {
      // Helm takes an object in another version of its API for a new one. There is no drift to tell: the cluster
      // answered in the new version, in which the old manifest's fields may not exist.
      change.live = Presence::foreign;
    }
  }

 private:
  bool is_spared(const Value& live) const {
    return terms_.deletes_only_its_own && !live.is_nil() && !belongs_to(live, terms_.release);
  }

  bool may_adopt(const Value& live) const { return terms_.take_ownership || belongs_to(live, terms_.release); }

  void adopt(const Value& live, DraftChange& change) const {
    change.live = may_adopt(live) ? Presence::adopted : Presence::foreign;
    if (change.live == Presence::foreign || change.ignored) return;
    change.action = Action::update;
    if (change.after.is_map()) change.fields = differences_from_live(change.after, live);
    terms_.ignore.filter(change.identity, change.fields);
  }

  void add_drift(const Value& live, DraftChange& change) const {
    if (change.ignored || !change.after.is_map()) return;
    change.drift = manifest::find_drift(change.before, change.after, live, applier_);
    terms_.ignore.filter(change.identity, change.drift);
    if (std::ranges::any_of(change.drift, &manifest::Drift::reverted)) change.action = Action::update;
  }

  const Terms& terms_;
  manifest::Applier applier_;
};

}  // namespace

std::vector<std::optional<Value>> read_live(release::ClusterReads& cluster, const std::vector<DraftChange>& changes) {
  std::vector<manifest::Identity> identities;
  for (const DraftChange& change : changes) {
    if (has_address(change)) identities.push_back(change.identity);
  }
  const std::vector<Value> objects = cluster.read_all(identities);
  std::vector<std::optional<Value>> live(changes.size());
  auto object = objects.begin();
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (!has_address(changes[i])) continue;
    live[i] = object->is_nil() ? Value() : manifest::canonical_live(*object);
    ++object;
  }
  return live;
}

manifest::Applier applier_of(const Terms& terms, release::ClusterReads& cluster,
                             const std::vector<DraftChange>& changes) {
  std::vector<manifest::Identity> own;
  for (const DraftChange& change : changes) {
    if (!change.before.is_nil() && has_address(change)) own.push_back(change.identity);
  }
  return {.server_side = terms.server_side,
          .manager = outcome::manager_of_release(cluster.read_all(own)),
          .wrote_applied_last = terms.history.status == release::Status::deployed};
}

bool expires(const Value& object) {
  using manifest::field_of;
  return manifest::reveal_string(field_of(object, "kind")) == "Job" &&
         !field_of(field_of(object, "spec"), "ttlSecondsAfterFinished").is_nil();
}

void compare_with_cluster(const Terms& terms, release::ClusterReads& cluster, std::vector<DraftChange>& changes) {
  const std::vector<std::optional<Value>> live = read_live(cluster, changes);
  const LiveComparison comparison(terms, applier_of(terms, cluster, changes));
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (const auto& object = live[i]) comparison.compare(*object, changes[i]);
  }
  mark_leftovers(terms.history, changes);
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

}  // namespace chartplan::compare
