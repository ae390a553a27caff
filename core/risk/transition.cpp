#include "core/risk/transition.h"

#include <algorithm>

#include "core/manifest/content.h"
#include "core/risk/checks.h"

namespace chartplan::risk {
namespace {

using manifest::Edit;
using manifest::Step;
using plan::Action;
using plan::Presence;

// A copy with `part` at the path. Nil removes a field, and leaves a gap in a list, so that later indexes still hold.
Value with_part(const Value& whole, std::span<const Step> path, const Value& part, bool is_another_item) {
  if (path.empty()) return part;
  if (!whole.is_plain()) return whole;
  const Step& step = path.front();
  if (!step.index) {
    const Value child = with_part(whole[step.key], path.subspan(1), part, is_another_item);
    return manifest::with_entry(whole.is_map() ? whole : Value::of_map(), step.key, child);
  }
  std::vector<Value> items(whole.items().begin(), whole.items().end());
  const auto named = std::ranges::find_if(
      items, [&](const Value& item) { return !step.key.empty() && Field(item)[step.key].is(step.label); });
  std::size_t index = named != items.end() ? static_cast<std::size_t>(named - items.begin()) : *step.index;
  if (index >= items.size() || (is_another_item && path.size() == 1)) {
    index = items.size();
    items.emplace_back();
  }
  items[index] = with_part(items[index], path.subspan(1), part, is_another_item);
  return Value::of_list(std::move(items));
}

void make_edit(Value& object, const plan::FieldChange& field) {
  object = with_part(object, field.path, field.after, field.edit == Edit::add);
}

void undo_edit(Value& object, const plan::FieldChange& field) {
  object = with_part(object, field.path, field.before, field.edit == Edit::remove);
}

// Someone has made the chart's change by hand.
bool is_live_already(const plan::FieldChange& field, const plan::Change& change) {
  return !marks_of(field.after).any() && std::ranges::any_of(change.drift, [&](const plan::Drift& drift) {
    return drift.field.path == field.path && identical(drift.field.after, field.after);
  });
}

void trace_write(const plan::Change& change, Transition& transition) {
  const bool is_adopted = change.live == Presence::adopted;
  Value was = is_adopted ? change.after : change.before;
  Value will_be = change.after;
  for (const plan::FieldChange& field : change.fields) {
    if (is_adopted) undo_edit(was, field);
    if (field.not_applied) {
      undo_edit(will_be, field);
    } else if (!is_live_already(field, change)) {
      transition.edits.push_back(field);
    }
  }
  for (const plan::Drift& drift : change.drift) {
    make_edit(was, drift.field);
    if (drift.reverted) {
      transition.edits.push_back(drift.field);
    } else if (drift.field.edit == Edit::add) {
      make_edit(will_be, drift.field);
    }
  }
  for (const plan::FieldChange& field : change.side_effects) {
    make_edit(will_be, field);
    transition.edits.push_back(field);
  }
  if (change.live != Presence::absent) transition.was = Field(was);
  transition.will_be = Field(will_be);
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
  return !stays() || std::ranges::any_of(edits, [&](const plan::FieldChange& it) { return overlaps(it.path, place); });
}

std::vector<Transition> transitions_of(const plan::Plan& plan) {
  std::vector<Transition> transitions;
  for (const plan::Change& change : plan.changes) transitions.push_back(transition_of(plan, change, nullptr));
  for (const plan::Hook& hook : plan.hooks) transitions.push_back(transition_of(plan, hook.change, &hook));
  pair_renames(transitions);
  return transitions;
}

}  // namespace chartplan::risk
