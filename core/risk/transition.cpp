#include "core/risk/transition.h"

#include "core/manifest/content.h"
#include "core/risk/checks.h"
#include "core/risk/edited.h"

namespace chartplan::risk {
namespace {

using manifest::Edit;
using plan::Action;
using plan::Presence;

// Someone has made the chart's change by hand.
bool is_live_already(const plan::FieldChange& field, const manifest::ByPath<const plan::Drift>& drifts) {
  const auto is_alike = [&](const plan::Drift& drift) {
    return drift.field.path == field.path && identical(drift.field.after, field.after);
  };
  return drifts.any_overlapping(field.path, is_alike) && !marks_of(field.after).any();
}

void trace_write(const plan::Change& change, Transition& transition) {
  const bool is_adopted = change.live == Presence::adopted;
  const manifest::ByPath drifts(change.drift);
  Edited was(is_adopted ? change.after : change.before);
  Edited will_be(change.after);
  for (const plan::FieldChange& field : change.fields) {
    if (is_adopted) was.undo(field);
    if (field.not_applied) {
      will_be.undo(field);
    } else if (!is_live_already(field, drifts)) {
      transition.edits.push_back(field);
    }
  }
  for (const plan::Drift& drift : change.drift) {
    was.make(drift.field);
    if (drift.reverted) {
      transition.edits.push_back(drift.field);
    } else if (drift.field.edit == Edit::add) {
      will_be.make(drift.field);
    }
  }
  for (const plan::FieldChange& field : change.side_effects) {
    will_be.make(field);
    transition.edits.push_back(field);
  }
  if (change.live != Presence::absent) transition.was = Field(was.value());
  transition.will_be = Field(will_be.value());
}

Transition transition_of(const plan::Plan& plan, const plan::Change& change, const plan::Hook* hook) {
  Transition transition{.change = &change,
                        .hook = hook,
                        .group = std::string(manifest::group_of(manifest::public_string(change.identity.api_version))),
                        .kind = std::string(manifest::public_string(change.identity.kind)),
                        .is_certain = !change.conditional && plan.basis != plan::Basis::unknown_cluster};
  const bool is_written = hook != nullptr ? hook->runs : !change.ignored;
  if (!change.after.is_nil() && is_written) {
    trace_write(change, transition);
  } else if (change.live != Presence::absent) {
    transition.was = Field(change.before);
    if (change.action != Action::remove) transition.will_be = transition.was;
  }
  return transition;
}

}  // namespace

bool Transition::touches(const manifest::Path& place) const {
  if (!edits_by_path) edits_by_path.emplace(edits);
  return !stays() || (place.empty() ? !edits.empty() : edits_by_path->any_overlapping(place));
}

std::vector<Transition> transitions_of(const plan::Plan& plan) {
  std::vector<Transition> transitions;
  transitions.reserve(plan.changes.size() + plan.hooks.size());
  for (const plan::Change& change : plan.changes) transitions.push_back(transition_of(plan, change, nullptr));
  for (const plan::Hook& hook : plan.hooks) transitions.push_back(transition_of(plan, hook.change, &hook));
  pair_renames(transitions);
  return transitions;
}

}  // namespace chartplan::risk
