#include "core/set/standing.h"

#include <algorithm>
#include <set>

#include "core/base/digest.h"
#include "core/base/strings.h"
#include "core/plan/json.h"

namespace chartplan::set {
namespace {

using release::HistoryEntry;
using release::Status;

std::string stamp_prefix(const plan::Plan& planned) { return sha256_hex(write_plan(planned)).substr(0, 32) + '-'; }

std::set<int> stamped_revisions(const plan::Plan& planned, const Site& site) {
  const std::string prefix = stamp_prefix(planned);
  std::set<int> numbers;
  for (const auto& revision : site.connection->revisions_labelled(stamp_label, planned.release.namespace_name)) {
    if (revision.release_name == planned.release.name && revision.label == concat(prefix, revision.number))
      numbers.insert(revision.number);
  }
  return numbers;
}

bool is_of_another_cluster(const plan::Plan& planned, const Site& site) {
  if (planned.cluster.uid.empty()) return false;
  return site.view->uid_of_namespace("kube-system").value_or(planned.cluster.uid) != planned.cluster.uid;
}

}  // namespace

std::string stamp_of(const plan::Plan& planned, int revision) { return concat(stamp_prefix(planned), revision); }

Standing standing_of(const plan::Plan& planned, const Site& site, bool rolls_back_on_failure) {
  const plan::ReleaseSummary& then = planned.release;
  if (!planned.has_changes() || planned.basis == plan::Basis::unknown_cluster || is_of_another_cluster(planned, site))
    return Standing::untouched;
  std::vector<HistoryEntry> history = site.view->history(then.namespace_name, then.name);
  if (then.operation == plan::Operation::uninstall) {
    if (history.empty() || history.back().status == Status::uninstalled) return Standing::done;
    const bool was_begun = history.back().number == then.revision && history.back().status == Status::uninstalling;
    return was_begun ? Standing::tried : Standing::untouched;
  }

  std::erase_if(history, [&](const HistoryEntry& entry) { return entry.number <= then.revision; });
  if (history.empty()) return Standing::untouched;
  const std::set<int> stamped = stamped_revisions(planned, site);
  const auto is_ours = [&](const HistoryEntry& entry) { return stamped.contains(entry.number); };
  if (is_ours(history.back()) && history.back().status == Status::deployed) return Standing::done;

  bool follows_failure = false;
  for (const HistoryEntry& entry : history) {
    if (!is_ours(entry) && !(rolls_back_on_failure && follows_failure)) return Standing::untouched;
    follows_failure = is_ours(entry) && entry.status != Status::deployed;
  }
  return Standing::tried;
}

plan::Plan for_another_attempt(plan::Plan planned, const plan::Plan& now) {
  planned.release.revision = now.release.revision;
  planned.release.status = now.release.status;
  planned.release.rendered = now.release.rendered;
  planned.cluster.record_uid = now.cluster.record_uid;
  for (plan::Change& change : planned.changes) {
    if (change.matters()) change.live = plan::Presence::unread;
  }
  // After an install that failed, Helm upgrades, and runs the hooks of that.
  for (std::size_t i = 0; i < planned.hooks.size(); ++i) {
    planned.hooks[i].change.live = plan::Presence::unread;
    if (planned.hooks.size() == now.hooks.size()) planned.hooks[i].runs = now.hooks[i].runs;
  }
  return planned;
}

}  // namespace chartplan::set
