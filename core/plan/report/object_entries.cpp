#include "core/plan/report/object_entries.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/plan/report/change_lines.h"
#include "core/plan/report/escapes.h"
#include "core/plan/report/value_lines.h"

namespace chartplan::plan::report {
namespace {

Entry entry_about(const Change& change, Mark mark, std::string prose) {
  return {mark, printable(describe(change.identity)), std::move(prose), printable(change.source)};
}

// Its changed fields, or all of it if it is new.
std::vector<Line> body_of(const Change& change) {
  if (change.before.is_nil() && change.fields.empty()) {
    std::vector<Line> lines;
    if (!change.after.is_nil()) add_value(lines, Mark::add, 0, "", change.after);
    return lines;
  }
  std::vector<CommentedChange> fields;
  for (const auto& field : change.fields) {
    fields.push_back({&field, field.immutable ? "immutable: the API server refuses this change" : ""});
  }
  return lines_of_changes(fields, change.after);
}

Entry entry_with_body(const Change& change, Mark mark, std::string prose) {
  Entry entry = entry_about(change, mark, std::move(prose));
  entry.lines = body_of(change);
  if (change.conditional && !change.waits_for.empty()) {
    entry.lines.insert(entry.lines.begin(),
                       {.comment = "whether the chart renders it depends on " + describe_sources(change.waits_for)});
  }
  return entry;
}

std::string_view remark_on(const Change& change) {
  if (change.presence == Presence::foreign) return ", but it exists and belongs to someone else";
  if (change.presence == Presence::adopted) return ": it exists already, and Helm will take it over";
  if (std::ranges::any_of(change.fields, &manifest::FieldChange::immutable)) return ", but an immutable field changes";
  return "";
}

std::string drift_comment(const manifest::Drift& drift) {
  switch (drift.field.edit) {
    case manifest::Edit::add: return drift.reverted ? "the apply removes this" : "the apply leaves this in place";
    case manifest::Edit::remove: return drift.reverted ? "the apply puts this back" : "the apply leaves this out";
    case manifest::Edit::change: break;
  }
  return drift.reverted ? "the apply overwrites this" : "the apply leaves this as it is";
}

}  // namespace

std::optional<Entry> change_entry(const Change& change) {
  const auto will_be = [&](std::string_view done) {
    return concat(change.conditional ? "may be " : "will be ", done, remark_on(change));
  };
  const bool is_missing = change.presence == Presence::absent && !change.before.is_nil();
  switch (change.action) {
    case Action::create: return entry_with_body(change, Mark::add, will_be(is_missing ? "created again" : "created"));
    case Action::remove: return entry_with_body(change, Mark::remove, will_be("deleted"));
    case Action::replace:
      return entry_with_body(change, Mark::change, "may be replaced: its identity is not known yet");
    case Action::update:
      if (change.conditional) {
        return entry_with_body(change, Mark::change,
                               change.fields.empty() ? "may be deleted" : will_be("updated or deleted"));
      }
      if (change.fields.empty() && !change.drift.empty()) {
        return entry_about(change, Mark::change, will_be("updated to undo its drift"));
      }
      return entry_with_body(change, Mark::change, will_be("updated"));
    case Action::none: break;
  }
  if (change.left_behind)
    return entry_about(change, Mark::alert, "will be left behind: it leaves the release and stays in the cluster");
  if (change.conditional && !change.ignored) return entry_with_body(change, Mark::remove, "may be deleted");
  return std::nullopt;
}

std::optional<Entry> drift_entry(const Change& change) {
  if (change.ignored) return std::nullopt;
  if (change.presence == Presence::absent && !change.before.is_nil()) {
    return entry_about(change, Mark::remove, "is missing from the cluster");
  }
  if (change.drift.empty()) return std::nullopt;
  std::vector<CommentedChange> fields;
  for (const auto& drift : change.drift) fields.push_back({&drift.field, drift_comment(drift)});
  Entry entry = entry_about(change, Mark::change, "was changed in the cluster");
  entry.lines = lines_of_changes(fields, {});
  return entry;
}

std::optional<Entry> conflict_entry(const Change& change) {
  if (change.conflicts.empty()) return std::nullopt;
  Entry entry = entry_about(change, Mark::alert, "has fields that another manager owns");
  for (const auto& conflict : change.conflicts) {
    entry.lines.push_back({Mark::alert, printable(describe(conflict.path)), "owned by " + printable(conflict.manager)});
  }
  return entry;
}

std::optional<Entry> hook_entry(const Hook& hook) {
  const Change& change = hook.change;
  if (!hook.runs && change.action == Action::none) return std::nullopt;
  const bool is_new = change.action == Action::create;
  Entry entry;
  if (change.action == Action::remove) {
    entry = entry_about(change, Mark::remove, "is no longer a hook of the release");
  } else {
    const Mark mark = change.action == Action::none ? Mark::none : (is_new ? Mark::add : Mark::change);
    entry = entry_with_body(change, mark,
                            !hook.runs ? "does not run in this apply" : (change.conditional ? "may run" : "will run"));
  }
  entry.comment = printable(concat(join(hook.events, ", "), hook.weight != 0 ? concat(", weight ", hook.weight) : "",
                                   change.source.empty() ? "" : "; ", change.source));
  return entry;
}

std::optional<Entry> crd_entry(const Crd& crd) {
  if (crd.change.action == Action::none) return std::nullopt;
  const bool is_new = crd.change.action == Action::create;
  if (crd.applied)
    return entry_with_body(crd.change, is_new ? Mark::add : Mark::change,
                           is_new ? "will be created" : "will be updated");
  return entry_with_body(crd.change, Mark::alert,
                         concat(is_new ? "is new in crds/" : "differs in crds/", ", but Helm will not apply it"));
}

std::optional<Entry> generated_entry(const Generated& generated) {
  Entry entry{.subject = printable(generated.label)};
  const auto say = [&](Mark mark, std::string_view prose) {
    entry.mark = mark;
    entry.prose = prose;
  };
  switch (generated.fate) {
    case Generated::Fate::keep: return std::nullopt;
    case Generated::Fate::create: say(Mark::add, "will be generated and remembered"); break;
    case Generated::Fate::move: say(Mark::alert, "is kept, but moves elsewhere"); break;
    case Generated::Fate::regenerate: say(Mark::alert, "will be regenerated, and the old value lost"); break;
    case Generated::Fate::rotate: say(Mark::change, "will be rotated, as requested"); break;
    case Generated::Fate::refresh: say(Mark::change, "will be drawn again, as on every change"); break;
  }
  for (const release::Landing& landing : generated.landings) {
    const std::string object =
        manifest::describe(manifest::Identity{"", landing.kind, landing.namespace_name, landing.name});
    entry.lines.push_back(
        {.text = printable(concat(object, ' ', landing.pointer)), .comment = landing.in_hook ? "a hook" : ""});
  }
  return entry;
}

}  // namespace chartplan::plan::report
