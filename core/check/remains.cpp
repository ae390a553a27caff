#include "core/check/remains.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/check/notices.h"
#include "core/compare/live.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/ownership.h"
#include "core/manifest/path_index.h"

namespace chartplan::check {
namespace {

using manifest::field_of;

// One part of an object, in its manifests and in the cluster.
struct Part {
  Value before;
  Value after;
  Value live;
  manifest::Ownership owners;
  manifest::Path path;

  Part operator[](std::string_view key) const {
    Part part{field_of(before, key), field_of(after, key), field_of(live, key), owners.field(key), path};
    part.path.push_back({.key = std::string(key)});
    return part;
  }

  // What another manager wrote is that one's business.
  bool remains(std::string_view manager) const {
    return before.is_nil() && after.is_nil() && !live.is_nil() &&
           (owners.managers().empty() || owners.is_only(manager));
  }
};

std::vector<manifest::Path> remaining_keys(const Part& secret, std::string_view manager) {
  const Part data = secret["data"];
  std::vector<manifest::Path> paths;
  if (!manifest::is_public_map(data.live) || !data.before.is_plain() || !data.after.is_plain()) return paths;
  for (const Value::Entry& entry : data.live.map()) {
    if (const Part key = data[entry.key.string()]; key.remains(manager)) paths.push_back(key.path);
  }
  return paths;
}

// The server copies the name into the older field `serviceAccount`, which Helm never wrote, and from there back again.
std::vector<manifest::Path> remaining_account(const Part& pod, std::string_view manager) {
  const Part name = pod["serviceAccountName"];
  const bool remains = name.remains(manager) && pod["serviceAccount"].remains(manager) &&
                       manifest::reveal_string(name.live) != "default";
  if (!remains) return {};
  return {name.path};
}

std::vector<manifest::Path> remains_in(const Part& object, std::string_view manager) {
  const manifest::BuiltInKind* built_in = manifest::built_in_kind_of(object.live);
  if (built_in == nullptr) return {};
  if (built_in->kind == "Secret") return remaining_keys(object, manager);
  const Part workload = built_in->kind == "CronJob" ? object["spec"]["jobTemplate"] : object;
  return remaining_account(workload["spec"]["template"]["spec"], manager);
}

}  // namespace

void note_remains(const Run& run, plan::Draft& draft) {
  if (!run.cluster.has_cluster()) return;
  const std::string manager = compare::applier_of(run.terms, run.cluster, draft.changes).manager;
  const std::vector<std::optional<Value>> live = compare::read_live(run.cluster, draft.changes);
  for (std::size_t i = 0; i < draft.changes.size(); ++i) {
    const plan::DraftChange& change = draft.changes[i];
    if (change.live != plan::Presence::present || !change.after.is_map() || change.ignored) continue;
    // With no managedFields, nothing tells a leftover from what a controller wrote.
    const manifest::Ownership owners(live[i].value());
    if (owners.managers().empty()) continue;
    const manifest::ByPath side_effects(change.side_effects);
    std::vector<manifest::FieldChange> fields;
    for (manifest::Path& path : remains_in({change.before, change.after, live[i].value(), owners}, manager)) {
      if (!side_effects.any_overlapping(path)) fields.push_back({.path = std::move(path)});
    }
    run.terms.ignore.filter(change.identity, fields);
    for (const manifest::FieldChange& field : fields) {
      draft.warnings.push_back(notice_about(NoticeCode::not_applied, change.identity, field.path,
                                            "The chart does not set this, but it is still in force in the cluster, and "
                                            "no apply removes it. Remove it by hand."));
    }
  }
}

}  // namespace chartplan::check
