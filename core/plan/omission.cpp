#include "core/plan/omission.h"

#include <algorithm>

#include "core/manifest/content.h"
#include "core/value/pointer.h"

namespace chartplan::plan {
namespace {

// An apply checks that what the plan masked is masked still, unless it always is.
bool has_marks_to_keep(const Value& object) {
  const bool is_secret = manifest::public_string(object.child("kind")) == "Secret";
  return std::ranges::any_of(marked_fields(object), [&](const MarkedField& field) {
    return field.marks.holes || !is_secret || !is_within(field.pointer, "/data");
  });
}

bool stays_as_it_is(const Change& change) {
  return !change.matters() && !change.ignored && !change.before.is_nil() && !change.after.is_nil() &&
         change.fields.empty() && change.drift.empty() && change.conflicts.empty() && change.side_effects.empty() &&
         !has_marks_to_keep(change.after) && look_alike(change.before, change.after);
}

}  // namespace

bool look_alike(const Redacted& before, const Redacted& after) { return manifest::same_content(before, after); }

void omit_unchanged(Plan& plan) {
  for (Change& change : plan.changes) {
    if (stays_as_it_is(change)) omit_body(change);
  }
  for (Hook& hook : plan.hooks) {
    if (!hook.runs && stays_as_it_is(hook.change)) omit_body(hook.change);
  }
}

void omit_body(Change& change) {
  const Identity& identity = change.identity;
  const Value metadata = Value::of_map({{"name", identity.name}, {"namespace", identity.namespace_}});
  change.before = change.after =
      Redacted(Value::of_map({{"apiVersion", identity.api_version}, {"kind", identity.kind}, {"metadata", metadata}}));
  change.omitted = true;
}

}  // namespace chartplan::plan
