#include "core/planner/notices.h"

#include <algorithm>
#include <iterator>

#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/installed/late_marks.h"
#include "core/installed/old_values.h"
#include "core/manifest/content.h"
#include "core/memory/expiry.h"
#include "core/memory/landing.h"
#include "core/value/pointer.h"

namespace chartplan::planner {
namespace {

using manifest::describe;
using manifest::public_string;
using release::Status;

void note_revision(const Situation& situation, plan::Draft& draft) {
  const plan::ReleaseSummary& summary = draft.release;
  const std::string newest = concat("Revision ", summary.revision);
  const bool is_busy = release::is_pending(summary.status) || summary.status == Status::uninstalling;
  if (is_busy) {
    const bool is_a_way_out = !situation.request.needs_chart();
    (is_a_way_out ? draft.warnings : draft.blockers)
        .push_back({NoticeCode::pending_revision,
                    concat(newest, " is ", release::name_of(summary.status),
                           is_a_way_out ? ". Go on only if no Helm is still working on it."
                                        : ". Wait for that operation, or, if it was cut short, roll the release "
                                          "back or uninstall it.")});
  } else if (summary.status == Status::failed) {
    draft.warnings.push_back(
        {NoticeCode::failed_revision,
         concat(newest, ", the newest, failed.",
                situation.request.needs_chart() ? " An apply tries again, even if no input has changed." : "")});
  }
  const bool would_replay = summary.rollback_to == 0 && !situation.request.redraw;
  if (summary.made_outside && summary.operation == plan::Operation::upgrade && would_replay) {
    const bool masks = !situation.request.show_old_values;
    draft.warnings.push_back(
        {.code = NoticeCode::made_outside,
         .message =
             concat(newest, " was made by plain Helm. Its generated values are kept, unless this plan says otherwise.",
                    masks ? " Old values that might be secret are masked." : ""),
         .remedy = masks ? Remedy::show_old_values : Remedy::none});
  }
}

void note_values(const Situation& situation, plan::Draft& draft) {
  const Request& request = situation.request;
  const bool is_given_no_values =
      request.needs_chart() && reuses_for_want_of_values(request.old_values, request.inputs.values);
  if (situation.basis == plan::Basis::unknown_cluster && is_given_no_values) {
    draft.assumptions.push_back({"the release has no values that Helm would reuse, since none are given", {}});
  }
  if (situation.carries_old_values && is_given_no_values) {
    draft.warnings.push_back({.code = NoticeCode::values_reused,
                              .message = concat("No values were given, so, as in Helm, those of revision ",
                                                draft.release.deployed_revision, " are used."),
                              .remedy = Remedy::reset_values});
  }
  if (draft.has_changes() || !draft.release.rendered || situation.basis == plan::Basis::manifests ||
      situation.request.uninstall)
    return;
  const bool same_values = manifest::same_content(situation.inputs.values, situation.history.deployed->values);
  if (!same_values || draft.chart.version != draft.chart.deployed_version) {
    draft.warnings.push_back(
        {.code = NoticeCode::not_recorded,
         .message = concat("The ", same_values ? "chart's version differs" : "values differ",
                           " from the release's, but no object changes",
                           draft.ignore.empty() ? "" : " beyond what is ignored", ", so no revision is made."),
         .remedy = Remedy::force_render});
  }
}

std::set<Source> awaited_sources(const manifest::Objects& desired, const plan::Draft& draft) {
  std::set<Source> sources;
  const auto add = [&](const std::vector<Source>& more) { sources.insert(more.begin(), more.end()); };
  add(sources_of(draft.notes));
  for (const auto* role : desired.roles()) {
    for (const manifest::Object& object : *role) {
      add(object.decided_by);
      add(sources_of(object.value));
    }
  }
  return sources;
}

// A misspelt unknown leaves the real input at its default, which the plan then shows as known.
void note_stray_unknowns(const Situation& situation, const manifest::Objects& desired, plan::Draft& draft) {
  const render::Inputs& inputs = situation.request.inputs;
  if (!draft.complete || !situation.request.needs_chart() || !has_holes(inputs.values)) return;
  const Value defaults = chart::defaults_of(*inputs.chart, *inputs.helm);
  const std::set<Source> awaited = awaited_sources(desired, draft);
  for (const MarkedField& field : marked_fields(inputs.values)) {
    const Value* parent = find_pointer(defaults, field.pointer.substr(0, field.pointer.rfind('/')));
    const bool is_stranger = parent != nullptr && parent->is_map() && !parent->map().empty() &&
                             find_pointer(defaults, field.pointer) == nullptr;
    for (const Source& source : is_stranger ? sources_of(field.value) : std::vector<Source>()) {
      if (awaited.contains(source)) continue;
      draft.warnings.push_back(
          {NoticeCode::stray_unknown, concat("Nothing in the plan waits for ", source.name,
                                             ", and the chart has no default for it. Check its spelling.")});
    }
  }
}

// A mark on a value that is being removed is no misspelling.
void excuse_old_marks(const Situation& situation, plan::Draft& draft) {
  if (!situation.history.deployed) return;
  for (const std::string& path : paths_found_in(*situation.history.deployed, situation.request.inputs)) {
    std::erase_if(draft.warnings,
                  [&](const Notice& it) { return it.code == NoticeCode::unused_mark && it.subject == path; });
  }
}

void note_post_renderer(const Situation& situation, plan::Draft& draft) {
  if (!situation.request.post_renderer || situation.request.rollback || !draft.has_changes() || !draft.complete) return;
  draft.warnings.push_back({NoticeCode::post_renderer,
                            "Secrets cannot be followed through a post-renderer. A value is masked only if it is in "
                            "a Secret, stands where a secret stood, or holds the text of one."});
}

void note_clashes(const plan::DraftChange& change, plan::Draft& draft) {
  for (const manifest::Drift& drift : change.drift) {
    if (!drift.clashes || !draft.has_changes()) continue;
    draft.warnings.push_back(
        {NoticeCode::clashing_field,
         concat(describe(change.identity), ": ", describe(drift.field.path),
                " was set in the cluster in place of a field that the chart sets, and the two cannot be set together. "
                "The apply fails unless it is removed first.")});
  }
}

void note_duplicates(plan::Draft& draft) {
  std::set<std::optional<manifest::ObjectKey>> seen;
  for (const plan::DraftChange& change : draft.changes) {
    const manifest::Identity& id = change.identity;
    const bool is_public =
        !public_string(id.name).empty() && id.namespace_.is_plain() && id.kind.is_plain() && id.api_version.is_plain();
    if (!is_public || change.after.is_nil() || change.conditional) continue;
    if (!seen.insert(key_of(id)).second) {
      draft.warnings.push_back({NoticeCode::duplicate_object,
                                concat(describe(id), " is rendered more than once. Remove or rename one copy.")});
    }
  }
}

void note_rotations(const std::set<manifest::ObjectKey>& rotated_hooks, plan::Draft& draft) {
  for (const plan::DraftHook& hook : draft.hooks) {
    const manifest::Identity& id = hook.change.identity;
    if (hook.runs || !rotated_hooks.contains(memory::landing_key(id))) continue;
    draft.warnings.push_back(
        {NoticeCode::rotation_not_applied, concat(describe(id),
                                                  " is a hook that this apply does not run, so "
                                                  "it keeps the old value in the cluster. Update it by hand.")});
  }
}

void note_crds(plan::Draft& draft) {
  std::vector<std::string> names;
  for (const plan::DraftCrd& crd : draft.crds) {
    if (!crd.applied && crd.change.matters()) names.push_back(display(crd.change.identity.name));
  }
  if (names.empty()) return;
  draft.warnings.push_back({NoticeCode::crds_not_applied, concat("Helm will not apply these changes in crds/: ",
                                                                 join(names, ", "), ". Apply them yourself first.")});
}

// Only a cluster can tell the scope of a kind that is neither built in nor defined by the chart.
void note_scopes(const Situation& situation, const manifest::Objects& desired, plan::Draft& draft) {
  if (situation.discovery != nullptr) return;
  manifest::Scopes defined = situation.scopes;
  for (const auto* role : desired.roles()) {
    for (const manifest::Object& object : *role) defined.add_definition(object.value);
  }
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const manifest::Object& object : desired.manifests) {
    const std::string_view api_version = public_string(object.identity.api_version);
    const std::string_view kind = public_string(object.identity.kind);
    if (api_version.empty() || kind.empty() || !seen.emplace(api_version, kind).second) continue;
    if (defined.is_namespaced(manifest::group_of(api_version), kind).has_value()) continue;
    draft.assumptions.push_back({concat("objects of the kind ", kind, " (", api_version, ") live in a namespace"), {}});
  }
}

}  // namespace

void add_notices(const Situation& situation, const manifest::Objects& desired,
                 const std::set<manifest::ObjectKey>& rotated_hooks, plan::Draft& draft) {
  std::ranges::copy(situation.inputs.warnings, std::back_inserter(draft.warnings));
  excuse_old_marks(situation, draft);
  note_revision(situation, draft);
  note_values(situation, draft);
  note_stray_unknowns(situation, desired, draft);
  note_post_renderer(situation, draft);
  for (const plan::DraftChange& change : draft.changes) note_clashes(change, draft);
  note_duplicates(draft);
  note_rotations(rotated_hooks, draft);
  note_crds(draft);
  note_scopes(situation, desired, draft);
}

void add_expiry_warnings(const Situation& situation, std::span<const memory::RememberedDraw> draws,
                         plan::Draft& draft) {
  if (!situation.request.today || situation.request.uninstall) return;
  const std::chrono::sys_seconds midnight = *situation.request.today;
  std::ranges::move(expiry_warnings(draws, draft.generated, midnight.time_since_epoch().count()),
                    std::back_inserter(draft.warnings));
}

}  // namespace chartplan::planner
