#include "core/resolve/object_breach.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/manifest/agreement.h"
#include "core/manifest/path_index.h"
#include "core/plan/omission.h"
#include "core/resolve/exposure.h"

namespace chartplan::resolve {
namespace {

// Helm writes an object that does not change, too.
Breach conflict_breach(const Change& planned, const DraftChange& actual) {
  const manifest::ByPath conflicts(planned.conflicts);
  const manifest::ByPath fields(planned.fields);
  for (const auto& [path, manager] : actual.conflicts) {
    if (conflicts.any_overlapping(path) || fields.any_overlapping(path)) continue;
    return refusal(actual.identity, manifest::pointer_of(path),
                   concat(manager, " has taken it over in the cluster since, and the apply would overwrite it"));
  }
  return {};
}

// Only the server can foresee them all, so a plan that did not ask it is not held to them.
Breach side_effect_breach(const Change& planned, const DraftChange& actual) {
  if (planned.checked_by != plan::Judge::server) return {};
  const manifest::ByPath side_effects(planned.side_effects);
  const manifest::ByPath drifts(planned.drift);
  for (const manifest::FieldChange& effect : actual.side_effects) {
    if (side_effects.any_overlapping(effect.path) || drifts.any_overlapping(effect.path)) continue;
    return refusal(actual.identity, manifest::pointer_of(effect.path),
                   "the apply would now change this in the cluster too, which the plan did not show");
  }
  return {};
}

Breach live_breach(const Change& planned, const DraftChange& actual) {
  if (planned.live == plan::Presence::unread || actual.live == plan::Presence::unread) return {};
  if (!actual.matters()) return conflict_breach(planned, actual);
  if (planned.live != actual.live) {
    return refusal(actual.identity, "",
                   actual.live == plan::Presence::absent
                       ? "it has been deleted from the cluster since"
                       : "it has appeared in the cluster, or changed its owner, since");
  }
  const manifest::ByPath drifts(planned.drift);
  const manifest::ByPath fields(planned.fields);
  for (const manifest::Drift& drift : actual.drift) {
    const manifest::Path& path = drift.field.path;
    if (drift.reverted && !drifts.any_overlapping(path) && !fields.any_overlapping(path)) {
      return refusal(actual.identity, manifest::pointer_of(path),
                     "it has been edited in the cluster since, and the apply would undo that");
    }
  }
  if (Breach breach = side_effect_breach(planned, actual)) return breach;
  return conflict_breach(planned, actual);
}

// Whether only the text around its secrets changes.
bool keeps_its_secrets(const plan::FieldChange& field) {
  return manifest::is_secret_in_part(field.before) && manifest::is_secret_in_part(field.after) && !field.secret_changes;
}

// A plan cannot show what a secret is, but it does say whether one changes.
Breach old_side_breach(const Change& planned, const DraftChange& actual) {
  if (planned.action == plan::Action::replace || planned.before.is_nil() || actual.before.is_nil()) return {};
  if (const auto found = manifest::find_disagreement(planned.before, actual.before)) {
    return refusal(actual.identity, found->pointer, "the plan was made against another previous state");
  }
  const manifest::ByPath fields(planned.fields);
  for (const manifest::FieldChange& field : actual.fields) {
    if ((has_secrets(field.before) || has_secrets(field.after)) && !fields.any_overlapping(field.path)) {
      return refusal(actual.identity, manifest::pointer_of(field.path),
                     "this sensitive field would change, and the plan showed it as unchanged");
    }
    if (!field.secret_changes) continue;
    const std::vector<const plan::FieldChange*> near = fields.overlapping(field.path);
    const auto listed = std::ranges::find(near, field.path, &plan::FieldChange::path);
    if (listed != near.end() && keeps_its_secrets(**listed)) {
      return refusal(actual.identity, manifest::pointer_of(field.path),
                     "a secret in this field would change, and the plan showed only the text around it changing");
    }
  }
  return {};
}

Breach omitted_breach(const DraftChange& actual) {
  if (actual.fields.empty() && plan::look_alike(redact(actual.before), redact(actual.after))) return {};
  return refusal(
      actual.identity, actual.fields.empty() ? "" : manifest::pointer_of(actual.fields.front().path),
      "it showed this object as unchanged, and the apply would change it. An input or the cluster has changed");
}

}  // namespace

Breach find_object_breach(const Change& planned, const DraftChange& actual) {
  if (planned.omitted) {
    Breach breach = omitted_breach(actual);
    return breach ? breach : live_breach(planned, actual);
  }
  if (Breach breach = find_unmarked_field(planned, actual)) return breach;
  if (const auto found = manifest::find_disagreement(planned.after, actual.after)) {
    return refusal(actual.identity, found->pointer,
                   concat("it showed ", found->planned, " here, and the chart now gives ", found->actual,
                          ". An input or the cluster has changed, or an input broke one of the plan's assumptions"));
  }
  if (Breach breach = old_side_breach(planned, actual)) return breach;
  return live_breach(planned, actual);
}

}  // namespace chartplan::resolve
