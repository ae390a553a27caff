#include "core/plan/changes/crds.h"

#include "core/plan/changes/compare.h"
#include "core/plan/changes/live.h"

namespace chartplan::plan {
namespace {

// Helm's record does not hold them, so the cluster is all there is to compare with.
void compare_crds_with_cluster(Situation& situation, const manifest::IgnoreRules& ignore,
                               std::vector<Change>& changes) {
  const std::vector<std::optional<Value>> live = read_live(situation, changes);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    Change& change = changes[i];
    const Value object = live[i].value_or(Value());
    change.presence = object.is_nil() ? Presence::absent : Presence::present;
    if (object.is_nil() || change.ignored) continue;
    change.fields = differences_from_live(change.after, object);
    ignore.filter(change.identity, change.fields);
    change.action = change.fields.empty() ? Action::none : Action::update;
  }
}

}  // namespace

std::vector<Crd> compare_crds(Situation& situation, const std::vector<Object>& crds,
                              const manifest::IgnoreRules& ignore) {
  const Revision* deployed = situation.baseline.deployed.get();
  const std::vector<Object> none;
  const std::vector<Object>& installed = deployed != nullptr ? deployed->objects.crds : none;
  // Manifests made without --include-crds say nothing about them.
  if (situation.request.skip_crds || (situation.basis == Basis::manifests && installed.empty())) return {};

  std::vector<Change> changes = compare(installed, crds, true, ignore);
  std::erase_if(changes, [](const Change& change) { return change.after.is_nil(); });
  if (situation.cluster != nullptr) compare_crds_with_cluster(situation, ignore, changes);

  std::vector<Crd> result;
  for (Change& change : changes) {
    const bool applied = deployed == nullptr && (change.presence != Presence::present || situation.server_side);
    change.before = change.after = {};
    result.push_back({std::move(change), applied});
  }
  return result;
}

}  // namespace chartplan::plan
