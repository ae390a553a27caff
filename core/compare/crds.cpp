#include "core/compare/crds.h"

#include "core/compare/live.h"
#include "core/compare/objects.h"

namespace chartplan::compare {
namespace {

using plan::Action;
using plan::Presence;

// Helm's record does not hold them, so the cluster is all there is to compare with.
void compare_crds_with_cluster(const Terms& terms, release::ClusterReads& cluster, std::vector<DraftChange>& changes) {
  const std::vector<std::optional<Value>> live = read_live(cluster, changes);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    DraftChange& change = changes[i];
    const Value object = live[i].value_or(Value());
    change.live = object.is_nil() ? Presence::absent : Presence::present;
    if (object.is_nil() || change.ignored) continue;
    change.fields = differences_from_live(change.after, object);
    terms.ignore.filter(change.identity, change.fields);
    change.action = change.fields.empty() ? Action::none : Action::update;
  }
}

}  // namespace

std::vector<plan::DraftCrd> compare_crds(const Terms& terms, release::ClusterReads& cluster,
                                         const std::vector<manifest::Object>& crds) {
  const installed::Revision* deployed = terms.history.deployed.get();
  const std::vector<manifest::StoredObject> none;
  std::vector<DraftChange> changes =
      compare_objects(pair_objects(deployed != nullptr ? deployed->objects.crds : none, crds), true, terms.ignore);
  std::erase_if(changes, [](const DraftChange& change) { return change.after.is_nil(); });
  if (cluster.has_cluster()) compare_crds_with_cluster(terms, cluster, changes);

  std::vector<plan::DraftCrd> result;
  for (DraftChange& change : changes) {
    const bool applied = deployed == nullptr && (change.live != Presence::present || terms.server_side);
    change.before = change.after = {};
    result.push_back({std::move(change), applied});
  }
  return result;
}

}  // namespace chartplan::compare
