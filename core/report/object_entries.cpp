#include "core/report/object_entries.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/strings.h"
#include "core/report/escapes.h"
#include "core/report/notable_fields.h"
#include "core/report/phrases.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

Weight weight_of(const plan::Change& change, const Bodies& bodies) {
  const bool is_troubled = change.live == plan::Presence::foreign || change.left_behind ||
                           std::ranges::any_of(change.fields, &plan::FieldChange::immutable);
  if (change.action == plan::Action::remove || is_troubled || bodies.is_risky(change)) return Weight::grave;
  return change.action == plan::Action::create ? Weight::addition : Weight::change;
}

Entry entry_about(const plan::Change& change, Symbol symbol, std::string prose, Weight weight = Weight::grave) {
  return {symbol, printable(describe(change.identity)), std::move(prose), printable(change.source), {}, weight};
}

// What to say after the template's name.
std::string comments_on(const plan::Change& change, const Bodies& bodies, const Body& body) {
  std::set<NoticeCode> codes;
  for (const Notice* risk : bodies.risks_of(change)) codes.insert(risk->code);
  std::vector<std::string_view> names;
  for (const NoticeCode code : codes) names.push_back(name_of(code));
  std::string comments = names.empty() ? "" : concat(bodies.is_risky(change) ? risk_label : "", join(names, ", "));
  add_comment(comments, bodies.causes().of(change));
  add_comment(comments, body.comment);
  return comments;
}

Entry entry_with_body(const plan::Change& change, const Bodies& bodies, Symbol symbol, std::string prose, Body body) {
  Entry entry = entry_about(change, symbol, std::move(prose), weight_of(change, bodies));
  add_comment(entry.comment, comments_on(change, bodies, body));
  entry.lines = std::move(body.lines);
  if (change.conditional && !change.decided_by.empty()) {
    entry.lines.insert(entry.lines.begin(),
                       {.comment = "whether the chart renders it depends on " + describe_sources(change.decided_by)});
  }
  return entry;
}

bool is_missing(const plan::Change& change) { return change.live == plan::Presence::absent && !change.before.is_nil(); }

bool is_bookkeeping(const plan::FieldChange* field) {
  const manifest::Path& path = field->path;
  return path.size() == 3 && path[0].key == "metadata" && path[1].key == "labels" && is_bookkeeping_label(path[2].key);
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

std::optional<Entry> generated_entry(const plan::Generated& generated) {
  Entry entry{.subject = printable(generated.label), .weight = Weight::background};
  const auto say = [&](Symbol symbol, std::string_view prose) {
    entry.symbol = symbol;
    entry.prose = prose;
  };
  switch (generated.fate) {
    case plan::Generated::Fate::keep: return std::nullopt;
    case plan::Generated::Fate::create: say(Symbol::add, "will be generated"); break;
    case plan::Generated::Fate::move: say(Symbol::alert, "is kept, but moves elsewhere"); break;
    case plan::Generated::Fate::regenerate: say(Symbol::alert, "will be regenerated, and the old value lost"); break;
    case plan::Generated::Fate::rotate: say(Symbol::change, "will be rotated, as requested"); break;
    case plan::Generated::Fate::refresh: say(Symbol::change, "will be generated again, as on every change"); break;
  }
  for (const plan::ShownLanding& landing : generated.landings) {
    const std::string object =
        manifest::describe(manifest::Identity{"", landing.kind, landing.namespace_name, landing.name});
    entry.lines.push_back(
        {.text = printable(concat(object, ' ', landing.pointer)), .comment = landing.in_hook ? "a hook" : ""});
  }
  return entry;
}

}  // namespace

std::optional<Entry> change_entry(const plan::Change& change, const Bodies& bodies) {
  const auto will_be = [&](std::string_view done) {
    return concat(change.conditional ? "may be " : "will be ", done, remark_on(change));
  };
  const auto entry = [&](Symbol symbol, std::string prose) {
    return entry_with_body(change, bodies, symbol, std::move(prose), bodies.of(change));
  };
  switch (change.action) {
    case plan::Action::create:
      if (bodies.new_objects_may_exist()) return entry(Symbol::add, will_be("created or updated"));
      return entry(Symbol::add, will_be(is_missing(change) ? "created again" : "created"));
    case plan::Action::remove: return entry(Symbol::remove, will_be("deleted"));
    case plan::Action::replace: return entry(Symbol::change, "may be replaced: its identity is not known yet");
    case plan::Action::update:
      if (change.conditional) {
        return entry(Symbol::change, change.fields.empty() ? "may be deleted" : will_be("updated or deleted"));
      }
      if (change.fields.empty() && !change.drift.empty()) {
        return entry(Symbol::change, will_be("updated to undo its drift"));
      }
      if (change.fields.empty() && !change.side_effects.empty()) {
        return entry(Symbol::change, will_be("updated as Helm writes it again"));
      }
      if (bodies.has_only_shared_changes(change)) return std::nullopt;
      return entry(Symbol::change, will_be("updated"));
    case plan::Action::none: break;
  }
  if (change.left_behind)
    return entry_about(change, Symbol::alert, "will be left behind: it leaves the release and stays in the cluster");
  if (change.conditional && !change.ignored) return entry(Symbol::remove, "may be deleted");
  return std::nullopt;
}

bool may_stay(const plan::Change& change) { return change.action == plan::Action::remove && change.conditional; }

bool has_drifted(const plan::Change& change) {
  return !change.ignored && (!change.drift.empty() || (is_missing(change) && change.matters()));
}

std::optional<Entry> drift_entry(const plan::Change& change, const Bodies& bodies) {
  if (!has_drifted(change)) return std::nullopt;
  if (is_missing(change)) return entry_about(change, Symbol::remove, "is missing from the cluster");
  std::vector<CommentedChange> fields;
  for (const auto& drift : change.drift) fields.push_back({&drift.field, drift_comment(drift)});
  Entry entry = entry_about(change, Symbol::change, "was changed in the cluster", weight_of(change, bodies));
  entry.lines = bodies.of(fields, {});
  return entry;
}

std::optional<Entry> side_effect_entry(const plan::Change& change, const Bodies& bodies) {
  if (change.side_effects.empty()) return std::nullopt;
  std::vector<CommentedChange> fields;
  for (const plan::FieldChange& field : change.side_effects) fields.push_back({&field});
  Entry entry = entry_about(change, Symbol::alert, "will change in the cluster in these fields too");
  entry.lines = bodies.of(fields, {});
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

std::optional<Entry> hook_entry(const plan::Hook& hook, const Bodies& bodies) {
  const plan::Change& change = hook.change;
  if (!hook.runs && change.action == plan::Action::none) return std::nullopt;
  const bool is_new = change.action == plan::Action::create;
  Entry entry;
  if (change.action == plan::Action::remove) {
    entry = entry_about(change, Symbol::remove, "is no longer a hook of the release");
  } else {
    const Symbol symbol = change.action == plan::Action::none ? Symbol::none : (is_new ? Symbol::add : Symbol::change);
    entry = entry_with_body(change, bodies, symbol,
                            !hook.runs ? "does not run in this apply" : (change.conditional ? "may run" : "will run"),
                            hook.runs ? bodies.of(change) : bodies.in_brief(change));
  }
  std::string comment =
      printable(concat(join(hook.events, ", "), hook.weight != 0 ? concat(", weight ", hook.weight) : ""));
  add_comment(comment, entry.comment);
  entry.comment = std::move(comment);
  if (!bodies.is_risky(change))
    entry.weight = hook.runs && !entry.lines.empty() ? Weight::addition : Weight::background;
  return entry;
}

std::optional<Entry> crd_entry(const plan::Crd& crd, const Bodies& bodies) {
  const plan::Change& change = crd.change;
  if (change.action == plan::Action::none || bodies.has_only_shared_changes(change)) return std::nullopt;
  const bool is_new = change.action == plan::Action::create;
  if (crd.applied) {
    return entry_with_body(change, bodies, is_new ? Symbol::add : Symbol::change,
                           is_new ? "will be created" : "will be updated", bodies.of(change));
  }
  Entry entry = entry_with_body(change, bodies, Symbol::alert, is_new ? "is new in crds/" : "differs in crds/",
                                bodies.of(change));
  entry.weight = Weight::unapplied;
  return entry;
}

Entry shared_entry(const SharedChanges::Group& group, const Bodies& bodies, std::string_view home) {
  constexpr std::size_t widest_census = 180;
  Body body = bodies.of(group);
  const bool is_minor = std::ranges::all_of(group.fields, is_bookkeeping);
  std::string whose = name_objects(group.objects, home, any_width);
  if (is_minor && whose.size() > widest_census) whose = count_kinds(group.objects, widest_census);
  body.lines.insert(body.lines.begin(), {.comment = std::move(whose)});
  return {.symbol = Symbol::change,
          .subject = count_of(group.objects.size(), "object"),
          .prose = "change alike",
          .comment = std::move(body.comment),
          .lines = std::move(body.lines),
          .weight = is_minor ? Weight::background : Weight::change};
}

std::vector<Entry> generated_entries(const std::vector<plan::Generated>& values, bool folds) {
  std::vector<Entry> entries;
  std::map<std::string, std::pair<std::size_t, std::size_t>> alike;  // the position of the first, and how many follow
  for (const plan::Generated& generated : values) {
    std::optional<Entry> entry = generated_entry(generated);
    if (!entry) continue;
    std::string likeness = entry->prose;
    for (const Line& line : entry->lines) append(likeness, '\n', line.text);
    const auto [found, is_first] = alike.try_emplace(likeness, entries.size(), 0);
    auto& [first, others] = found->second;
    if (is_first || !folds) {
      entries.push_back(std::move(*entry));
    } else {
      entries[first].comment = concat("and ", ++others, " more in the same fields");
    }
  }
  return entries;
}

}  // namespace chartplan::report
