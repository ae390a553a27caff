#include "core/report/object_entries.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/report/change_lines.h"
#include "core/report/escapes.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

Entry entry_about(const plan::Change& change, Symbol symbol, std::string prose) {
  return {symbol, printable(describe(change.identity)), std::move(prose), printable(change.source)};
}

std::string comment_on(const plan::FieldChange& field) {
  if (field.immutable) return "immutable: the API server refuses this change";
  return field.not_applied ? "this will not take effect in the cluster" : "";
}

// Its changed fields, or all of it if it is new.
std::vector<Line> body_of(const plan::Change& change) {
  if (change.before.is_nil() && change.fields.empty()) {
    std::vector<Line> lines;
    if (!change.after.is_nil()) add_value(lines, Symbol::add, 0, "", change.after);
    return lines;
  }
  std::vector<CommentedChange> fields;
  for (const auto& field : change.fields) {
    fields.push_back({&field, comment_on(field)});
  }
  return lines_of_changes(fields, change.after);
}

Entry entry_with_body(const plan::Change& change, Symbol symbol, std::string prose) {
  Entry entry = entry_about(change, symbol, std::move(prose));
  entry.lines = body_of(change);
  if (change.conditional && !change.decided_by.empty()) {
    entry.lines.insert(entry.lines.begin(),
                       {.comment = "whether the chart renders it depends on " + describe_sources(change.decided_by)});
  }
  return entry;
}

std::string_view remark_on(const plan::Change& change) {
  if (change.live == plan::Presence::foreign) return ", but it exists and belongs to someone else";
  if (change.live == plan::Presence::adopted) return ": it exists already, and Helm will take it over";
  if (std::ranges::any_of(change.fields, &plan::FieldChange::immutable)) return ", but an immutable field changes";
  return "";
}

std::string drift_comment(const plan::Drift& drift) {
  switch (drift.field.edit) {
    case manifest::Edit::add: return drift.reverted ? "the apply removes this" : "the apply leaves this in place";
    case manifest::Edit::remove: return drift.reverted ? "the apply puts this back" : "the apply leaves this out";
    case manifest::Edit::change: break;
  }
  return drift.reverted ? "the apply overwrites this" : "the apply leaves this as it is";
}

}  // namespace

std::optional<Entry> change_entry(const plan::Change& change) {
  const auto will_be = [&](std::string_view done) {
    return concat(change.conditional ? "may be " : "will be ", done, remark_on(change));
  };
  const bool is_missing = change.live == plan::Presence::absent && !change.before.is_nil();
  switch (change.action) {
    case plan::Action::create:
      return entry_with_body(change, Symbol::add, will_be(is_missing ? "created again" : "created"));
    case plan::Action::remove: return entry_with_body(change, Symbol::remove, will_be("deleted"));
    case plan::Action::replace:
      return entry_with_body(change, Symbol::change, "may be replaced: its identity is not known yet");
    case plan::Action::update:
      if (change.conditional) {
        return entry_with_body(change, Symbol::change,
                               change.fields.empty() ? "may be deleted" : will_be("updated or deleted"));
      }
      if (change.fields.empty() && !change.drift.empty()) {
        return entry_about(change, Symbol::change, will_be("updated to undo its drift"));
      }
      if (change.fields.empty() && !change.side_effects.empty())
        return entry_about(change, Symbol::change, will_be("updated as Helm writes it again"));
      return entry_with_body(change, Symbol::change, will_be("updated"));
    case plan::Action::none: break;
  }
  if (change.left_behind)
    return entry_about(change, Symbol::alert, "will be left behind: it leaves the release and stays in the cluster");
  if (change.conditional && !change.ignored) return entry_with_body(change, Symbol::remove, "may be deleted");
  return std::nullopt;
}

std::optional<Entry> drift_entry(const plan::Change& change) {
  if (change.ignored) return std::nullopt;
  if (change.live == plan::Presence::absent && !change.before.is_nil() && change.matters()) {
    return entry_about(change, Symbol::remove, "is missing from the cluster");
  }
  if (change.drift.empty()) return std::nullopt;
  std::vector<CommentedChange> fields;
  for (const auto& drift : change.drift) fields.push_back({&drift.field, drift_comment(drift)});
  Entry entry = entry_about(change, Symbol::change, "was changed in the cluster");
  entry.lines = lines_of_changes(fields, {});
  return entry;
}

std::optional<Entry> side_effect_entry(const plan::Change& change) {
  if (change.side_effects.empty()) return std::nullopt;
  std::vector<CommentedChange> fields;
  for (const plan::FieldChange& field : change.side_effects) fields.push_back({&field});
  Entry entry = entry_about(change, Symbol::alert, "will change in the cluster in these fields too");
  entry.lines = lines_of_changes(fields, {});
  return entry;
}

std::optional<Entry> conflict_entry(const plan::Change& change) {
  if (change.conflicts.empty()) return std::nullopt;
  Entry entry = entry_about(change, Symbol::alert, "has fields that another manager owns");
  for (const auto& conflict : change.conflicts) {
    entry.lines.push_back(
        {Symbol::alert, printable(describe(conflict.path)), "owned by " + printable(conflict.manager)});
  }
  return entry;
}

std::optional<Entry> hook_entry(const plan::Hook& hook) {
  const plan::Change& change = hook.change;
  if (!hook.runs && change.action == plan::Action::none) return std::nullopt;
  const bool is_new = change.action == plan::Action::create;
  Entry entry;
  if (change.action == plan::Action::remove) {
    entry = entry_about(change, Symbol::remove, "is no longer a hook of the release");
  } else {
    const Symbol symbol = change.action == plan::Action::none ? Symbol::none : (is_new ? Symbol::add : Symbol::change);
    entry = entry_with_body(change, symbol,
                            !hook.runs ? "does not run in this apply" : (change.conditional ? "may run" : "will run"));
  }
  entry.comment = printable(concat(join(hook.events, ", "), hook.weight != 0 ? concat(", weight ", hook.weight) : "",
                                   change.source.empty() ? "" : "; ", change.source));
  return entry;
}

std::optional<Entry> crd_entry(const plan::Crd& crd) {
  if (crd.change.action == plan::Action::none) return std::nullopt;
  const bool is_new = crd.change.action == plan::Action::create;
  if (crd.applied)
    return entry_with_body(crd.change, is_new ? Symbol::add : Symbol::change,
                           is_new ? "will be created" : "will be updated");
  return entry_with_body(crd.change, Symbol::alert,
                         concat(is_new ? "is new in crds/" : "differs in crds/", ", but Helm will not apply it"));
}

std::optional<Entry> generated_entry(const plan::Generated& generated) {
  Entry entry{.subject = printable(generated.label)};
  const auto say = [&](Symbol symbol, std::string_view prose) {
    entry.symbol = symbol;
    entry.prose = prose;
  };
  switch (generated.fate) {
    case plan::Generated::Fate::keep: return std::nullopt;
    case plan::Generated::Fate::create: say(Symbol::add, "will be generated and remembered"); break;
    case plan::Generated::Fate::move: say(Symbol::alert, "is kept, but moves elsewhere"); break;
    case plan::Generated::Fate::regenerate: say(Symbol::alert, "will be regenerated, and the old value lost"); break;
    case plan::Generated::Fate::rotate: say(Symbol::change, "will be rotated, as requested"); break;
    case plan::Generated::Fate::refresh: say(Symbol::change, "will be drawn again, as on every change"); break;
  }
  for (const plan::ShownLanding& landing : generated.landings) {
    const std::string object =
        manifest::describe(manifest::Identity{"", landing.kind, landing.namespace_name, landing.name});
    entry.lines.push_back(
        {.text = printable(concat(object, ' ', landing.pointer)), .comment = landing.in_hook ? "a hook" : ""});
  }
  return entry;
}

}  // namespace chartplan::report
