#include "core/check/check.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "core/check/collisions.h"
#include "core/check/effects.h"
#include "core/check/helm_refusals.h"
#include "core/check/notices.h"
#include "core/check/record_size.h"
#include "core/check/refusals.h"
#include "core/check/unchecked.h"
#include "core/compare/live.h"
#include "core/manifest/canonical.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/path_index.h"
#include "core/outcome/field_path.h"

namespace chartplan::check {
namespace {

using manifest::Drift;
using manifest::FieldChange;
using plan::Action;

bool includes(const FieldChange& whole, const FieldChange& part) {
  if (whole.edit != part.edit) return false;
  if (part.edit == manifest::Edit::remove)
    return whole.path.size() <= part.path.size() && overlaps(whole.path, part.path);
  // An item that someone added may move up or down.
  return (part.edit == manifest::Edit::add || whole.path == part.path) &&
         manifest::same_content(whole.after, part.after);
}

// Drift stays if the object afterwards has drifted in just the same way.
void settle(const Step& step, const Judgement& judgement, const manifest::Applier& applier) {
  plan::DraftChange& change = *step.change;
  const auto* accepted = std::get_if<release::Accepted>(&judgement.verdict);
  if (change.drift.empty() || accepted == nullptr || accepted->is_approximate || has_holes(step.target.rendered))
    return;
  const Value& owners = step.target.live["metadata"]["managedFields"];
  const Value metadata = manifest::with_entry(accepted->object["metadata"], "managedFields", owners);
  const Value afterwards = manifest::canonical_live(manifest::with_entry(accepted->object, "metadata", metadata));
  const std::vector<Drift> left = find_drift(change.before, change.after, afterwards, applier);
  const manifest::ByPath left_by_path(left);
  for (Drift& drift : change.drift) {
    const auto keeps_it = [&](const Drift& other) { return includes(other.field, drift.field); };
    drift.reverted = !left_by_path.any_overlapping(drift.field.path, keeps_it) &&
                     (drift.field.edit != manifest::Edit::add || std::ranges::none_of(left, keeps_it));
  }
  if (change.fields.empty() && change.action != Action::replace) {
    change.action = std::ranges::any_of(change.drift, &Drift::reverted) ? Action::update : Action::none;
  }
}

void add_conflicts(const Step& step, const Judgement& judgement) {
  if (step.is_hook()) return;  // Helm cannot force those, so they are refusals
  outcome::FieldPaths paths(step.object->value);
  std::set<std::pair<manifest::Path, std::string>> listed;
  for (const auto& [path, manager] : step.change->conflicts) listed.emplace(path, manager);
  for (const release::FieldConflict& conflict : judgement.conflicts) {
    manifest::Conflict shown{paths.to(conflict.field), conflict.manager};
    if (listed.emplace(shown.path, shown.manager).second) step.change->conflicts.push_back(std::move(shown));
  }
  // The server's order goes by keys, which may be secret.
  std::ranges::stable_sort(step.change->conflicts, {}, &manifest::Conflict::path);
}

void add_side_effects(const Run& run, std::vector<FieldChange> effects, plan::DraftChange& change) {
  const manifest::ByPath drifts(change.drift);
  const manifest::ByPath fields(change.fields);
  std::erase_if(effects, [&](const FieldChange& effect) {
    const auto adopts_it = [&](const FieldChange& field) {
      return change.live == plan::Presence::adopted && field.path == effect.path && !has_holes(effect.after);
    };
    return drifts.any_overlapping(effect.path, std::mem_fn(&Drift::reverted)) ||
           fields.any_overlapping(effect.path, adopts_it);
  });
  run.terms.ignore.filter(change.identity, effects);
  change.side_effects = std::move(effects);
  if (!change.side_effects.empty() && change.action == Action::none) change.action = Action::update;
}

void add_not_applied(const Run& run, const std::vector<manifest::Path>& paths, plan::DraftChange& change,
                     plan::Draft& draft) {
  std::vector<FieldChange> unapplied;
  for (const manifest::Path& path : paths) unapplied.push_back({.path = path});
  run.terms.ignore.filter(change.identity, unapplied);
  const manifest::ByPath fields(change.fields);
  for (const FieldChange& it : unapplied) {
    bool is_removal = false;
    for (FieldChange* field : fields.overlapping(it.path)) {
      field->not_applied = field->not_applied || field->path.size() >= it.path.size();
      is_removal = field->edit == manifest::Edit::remove;
    }
    const std::string_view text =
        is_removal ? "This leaves the chart, but will stay in the cluster. Remove it by hand after the apply."
                   : "The chart sets this, but it will not take effect: the API server drops it, or Helm's patch "
                     "cannot express it. Check its spelling, or set it by hand.";
    draft.warnings.push_back(notice_about(NoticeCode::not_applied, change.identity, it.path, text));
  }
}

// Of an object that is rendered twice, neither write tells how it ends.
bool is_written_once(const Step& step, const std::map<std::optional<manifest::ObjectKey>, int>& writes) {
  return !step.object->key || step.object->key->name.empty() || writes.at(step.object->key) == 1;
}

// The model has nothing to say of a new object whose fields it does not know, and a definition is large.
bool is_taken_as_it_is(const Step& step, const Judgement& judgement) {
  return judgement.judge == plan::Judge::model && step.target.live.is_nil() &&
         !manifest::schema_of(step.target.rendered).is_closed;
}

}  // namespace

void settle_drift(const Run& run, plan::Draft& draft) {
  const auto has_drift = [](const plan::DraftChange& change) { return !change.drift.empty(); };
  if (std::ranges::none_of(draft.changes, has_drift)) return;
  const outcome::Run helm = helm_run(run, draft);
  const manifest::Applier applier = compare::applier_of(run.terms, run.cluster, draft.changes);
  for (const Step& step : steps_that_undo_drift(run, helm, draft))
    settle(step, judge_by_model(run, helm, step), applier);
}

Check::Check(const Run& run, plan::Draft& draft)
    : run_(run),
      draft_(draft),
      admission_(run.cluster),
      helm_(helm_run(run, draft)),
      steps_(steps_of(run, helm_, draft)),
      judgements_(judge(run, helm_, steps_, admission_)) {
  const manifest::Applier applier = compare::applier_of(run.terms, run.cluster, draft.changes);
  for (std::size_t i = 0; i < steps_.size(); ++i) settle(steps_[i], judgements_[i], applier);
}

void Check::announce() {
  note_foreign_objects(run_, steps_, draft_);
  note_unserved_old_kinds(run_, draft_);
  note_unserved_kinds(run_, steps_, draft_);
  note_record_size(run_, draft_);
  note_second_creations(helm_, steps_, draft_);
  note_shared_node_ports(steps_, judgements_, draft_);
  note_refusals(run_, helm_, steps_, judgements_, admission_, draft_);
  note_unchecked(run_, steps_, judgements_, draft_);

  std::map<std::optional<manifest::ObjectKey>, int> writes;
  for (const Step& step : steps_) writes[step.object->key] += int{step.target.role == outcome::Role::manifest};
  std::vector<std::optional<Effects>> effects(steps_.size());
  share_steps(steps_, [&](std::size_t i) {
    const Step& step = steps_[i];
    if (step.target.role != outcome::Role::manifest || step.change->ignored) return;
    const Value* afterwards = judgements_[i].object_afterwards();
    if (afterwards == nullptr || !is_written_once(step, writes) || is_taken_as_it_is(step, judgements_[i])) return;
    effects[i] = effects_of(run_, helm_, step, *afterwards);
  });

  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    plan::DraftChange& change = *step.change;
    change.checked_by = judgements_[i].judge;
    add_conflicts(step, judgements_[i]);
    if (step.target.role != outcome::Role::manifest || change.ignored) continue;
    if (change.live == plan::Presence::absent) change.action = Action::create;  // one that has expired, too

    std::optional<Effects>& found = effects[i];
    if (!found) continue;
    add_not_applied(run_, found->not_applied, change, draft_);
    if (step.is_live_read) add_side_effects(run_, std::move(found->side_effects), change);
  }
}

}  // namespace chartplan::check
