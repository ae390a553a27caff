#include "core/report/bodies.h"

#include <algorithm>
#include <set>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/report/escapes.h"
#include "core/report/folded_lines.h"
#include "core/report/notable_fields.h"
#include "core/report/rule_lines.h"
#include "core/report/schema_lines.h"
#include "core/report/value_lines.h"
#include "core/value/rewrite.h"

namespace chartplan::report {
namespace {

using Fields = std::vector<const plan::FieldChange*>;

// A first install that is no longer than this has nothing to gain by being listed.
constexpr std::size_t most_lines_of_whole_install = 40;

// An adopted object is not new: its fields say how it differs from the live one.
bool is_new_object(const plan::Change& change) {
  const bool was_compared = change.live == plan::Presence::adopted && manifest::is_public_map(change.after);
  return change.before.is_nil() && !change.after.is_nil() && change.fields.empty() && !was_compared;
}

std::vector<Line> whole_lines(Symbol symbol, const Value& object) {
  std::vector<Line> lines;
  add_value(lines, symbol, 0, "", object);
  return lines;
}

bool is_long_install(const plan::Plan& plan) {
  const plan::Operation operation = plan.release.operation;
  if (operation != plan::Operation::install && operation != plan::Operation::install_or_upgrade) return false;
  std::size_t lines = 0;
  return std::ranges::any_of(plan.changes, [&](const plan::Change& change) {
    return is_new_object(change) && (lines += count_lines_of(change.after)) > most_lines_of_whole_install;
  });
}

bool is_in_rules(const manifest::Path& path) { return !path.empty() && path[0].key == "rules"; }

// Moves those that pass the test out of `fields`.
template <typename Test>
Fields take(Fields& fields, const Test& test) {
  const auto taken =
      std::ranges::stable_partition(fields, [&](const plan::FieldChange* field) { return !test(*field); });
  Fields result(taken.begin(), taken.end());
  fields.erase(taken.begin(), taken.end());
  return result;
}

void add_rules(std::vector<Line>& lines, Symbol symbol, std::string comment, const std::vector<Line>& rules) {
  lines.push_back({symbol, "rules:", std::move(comment)});
  lines.insert(lines.end(), rules.begin(), rules.end());
}

// Unset if the fields are not all that differs between the two lists of rules, as under an ignore rule.
std::optional<std::vector<Line>> lines_of_changed_rules(const plan::Change& change) {
  if (!is_role(change.identity) || !change.before.is_map() || !change.after.is_map()) return std::nullopt;
  const auto count = [](const auto& fields) {
    return std::ranges::count_if(fields,
                                 [](const auto& field) { return is_in_rules(field.path) && !field.not_applied; });
  };
  auto lines = lines_of_rules(change.before.child("rules"), change.after.child("rules"));
  const auto changed = count(change.fields);
  return lines && changed > 0 && changed == count(manifest::diff(change.before, change.after)) ? lines : std::nullopt;
}

// Less its type and name, which the heading has, and the labels that every object of a release has.
Value without_the_usual(const Value& object, std::size_t& labels_folded) {
  if (!manifest::is_public_map(object) || !manifest::is_public_map(object["metadata"])) return object;
  const auto without_labels = [&](std::string_view key, const Value& label) {
    const bool is_usual = is_bookkeeping_label(key) && !has_holes(label);
    labels_folded += is_usual ? 1 : 0;
    return is_usual ? std::nullopt : std::optional(label);
  };
  const Value metadata =
      rewrite_entries(object["metadata"], [&](std::string_view key, const Value& value) -> std::optional<Value> {
        if ((key == "name" || key == "namespace") && value.is_plain()) return std::nullopt;
        if (key != "labels" || !manifest::is_public_map(value)) return value;
        const Value labels = rewrite_entries(value, without_labels);
        return labels.map().empty() ? std::nullopt : std::optional(labels);
      });
  Value rest = object;
  for (const std::string_view key : {"apiVersion", "kind"}) {
    if (object[key].is_plain()) rest = manifest::without_entry(rest, key);
  }
  return metadata.map().empty() ? manifest::without_entry(rest, "metadata")
                                : manifest::with_entry(rest, "metadata", metadata);
}

}  // namespace

Bodies::Bodies(const plan::Plan& plan, Detail detail)
    : folds_(detail != Detail::full),
      causes_(plan, folds_),
      new_objects_may_exist_(plan.basis == plan::Basis::unknown_cluster) {
  for (const Notice& risk : plan.risks) {
    risks_[risk.subject].push_back(&risk);
    if (risk.code != NoticeCode::restart && !risk.pointer.empty())
      risky_fields_[risk.subject].add(risk.pointer, risk.code);
  }
  if (!folds_) return;
  lists_new_objects_ = is_long_install(plan);

  Objects written;
  Objects unapplied;
  for (const plan::Change& change : plan.changes) written.push_back(&change);
  for (const plan::Hook& hook : plan.hooks) written.push_back(&hook.change);
  for (const plan::Crd& crd : plan.crds) (crd.applied ? written : unapplied).push_back(&crd.change);
  const auto stays = [&](const plan::Change& change, const plan::FieldChange& field) {
    return change.action != plan::Action::update || change.conditional || !comment_on(change, field).empty() ||
           (is_crd(change.identity) && is_about_schema(field)) || (is_role(change.identity) && is_in_rules(field.path));
  };
  shared_ = SharedChanges(written, stays);
  shared_unapplied_ = SharedChanges(unapplied, stays);
}

std::span<const Notice* const> Bodies::risks_of(const plan::Change& change) const {
  if (risks_.empty()) return {};
  const auto found = risks_.find(describe(change.identity));
  return found == risks_.end() ? std::span<const Notice* const>() : found->second;
}

bool Bodies::is_risky(const plan::Change& change) const {
  return std::ranges::any_of(risks_of(change), [](const Notice* risk) { return risk->code != NoticeCode::restart; });
}

bool Bodies::is_shared(const plan::FieldChange& field) const {
  return shared_.contains(field) || shared_unapplied_.contains(field);
}

bool Bodies::has_only_shared_changes(const plan::Change& change) const {
  return !change.fields.empty() && change.live != plan::Presence::adopted && change.live != plan::Presence::foreign &&
         !is_risky(change) && std::ranges::all_of(change.fields, [&](const auto& field) { return is_shared(field); });
}

std::string Bodies::comment_on(const plan::Change& change, const plan::FieldChange& field) const {
  std::string comment;
  if (field.immutable) comment = "immutable: the API server refuses this change";
  if (field.not_applied && !field.immutable) comment = "this will not take effect in the cluster";
  std::set<std::string_view> codes;
  const auto risky = risky_fields_.empty() ? risky_fields_.end() : risky_fields_.find(describe(change.identity));
  if (risky != risky_fields_.end()) {
    for (const NoticeCode code : risky->second.overlapping(pointer_of(field.path))) codes.insert(name_of(code));
  }
  if (!codes.empty()) add_comment(comment, concat(risk_label, join(codes, ", ")));
  return comment;
}

std::vector<Line> Bodies::of(std::span<const CommentedChange> fields, const Value& after) const {
  return folds_ ? folded_lines_of_changes(fields, after) : lines_of_changes(fields, after);
}

Body Bodies::of(const plan::Change& change) const {
  if (is_new_object(change)) return of_new_object(change, lists_new_objects_);
  if (change.action == plan::Action::remove) {
    return {folds_ || change.before.is_nil() ? std::vector<Line>() : whole_lines(Symbol::remove, change.before)};
  }
  Fields fields;
  for (const plan::FieldChange& field : change.fields) fields.push_back(&field);
  const Fields shared = take(fields, [&](const plan::FieldChange& field) { return is_shared(field); });
  Body body = of_fields(change, fields);
  if (!shared.empty()) add_comment(body.comment, count_of(shared.size(), "shared change"));
  if (change.live == plan::Presence::adopted && change.fields.empty()) add_comment(body.comment, "nothing differs");
  return body;
}

Body Bodies::in_brief(const plan::Change& change) const {
  return is_new_object(change) ? of_new_object(change, true) : of(change);
}

Body Bodies::of(const SharedChanges::Group& group) const {
  std::vector<CommentedChange> changes;
  for (const plan::FieldChange* field : group.fields) changes.push_back({field});
  std::string causes = causes_.add_to(changes);
  return {of(changes, {}), std::move(causes)};
}

Body Bodies::of_fields(const plan::Change& change, Fields fields) const {
  std::vector<CommentedChange> changes;
  for (const plan::FieldChange* field : fields) changes.push_back({field, comment_on(change, *field)});
  Body body{.comment = causes_.add_to(changes)};
  const bool are_causes_in_heading = Causes::are_alike(changes);

  const std::optional<std::vector<Line>> rules = folds_ ? lines_of_changed_rules(change) : std::nullopt;
  const Fields in_rules =
      take(fields, [&](const plan::FieldChange& field) { return rules && is_in_rules(field.path); });
  const Fields in_schema = take(fields, [&](const plan::FieldChange& field) {
    return folds_ && is_crd(change.identity) && is_about_schema(field);
  });
  const std::set<const plan::FieldChange*> others(fields.begin(), fields.end());
  std::erase_if(changes, [&](const CommentedChange& commented) { return !others.contains(commented.field); });

  body.lines = of(changes, change.after);
  if (rules) {
    std::string comment = rules->empty() ? "rearranged, with the same permissions" : "by permission";
    add_comment(comment, comment_on(change, {.path = {{.key = "rules"}}}));
    if (!are_causes_in_heading) add_comment(comment, causes_.of_all(in_rules));
    add_rules(body.lines, Symbol::change, std::move(comment), *rules);
  }
  if (in_schema.empty()) return body;
  if (!are_causes_in_heading) add_comment(body.comment, causes_.of_all(in_schema));
  const std::vector<Line> summary = lines_of_schema_changes(in_schema);
  body.lines.insert(body.lines.end(), summary.begin(), summary.end());
  add_comment(body.comment,
              count_of(in_schema.size(), "change") + (summary.empty() ? " to descriptions or columns" : " summed up"));
  return body;
}

Body Bodies::of_new_object(const plan::Change& change, bool is_listed) const {
  if (!folds_) return {whole_lines(Symbol::add, change.after)};
  const bool is_summed_up = is_crd(change.identity) && manifest::is_public_map(change.after);
  const auto rules = is_role(change.identity) && manifest::is_public_map(change.after)
                         ? lines_of_rules({}, change.after["rules"])
                         : std::nullopt;
  const Value object = rules ? manifest::without_entry(change.after, "rules") : Value(change.after);

  Body body;
  if (is_listed || is_summed_up) {
    if (is_summed_up) body.lines = lines_of_new_crd(object);
    const std::vector<plan::FieldChange> fields = notable_fields(object);
    std::vector<CommentedChange> changes;
    for (const plan::FieldChange& field : fields) changes.push_back({&field, comment_on(change, field)});
    for (Line& line : of(changes, object)) body.lines.push_back(std::move(line));
    body.comment = count_of(count_lines_of(change.after), "line") + " in full";
  } else {
    std::size_t labels = 0;
    const Value rest = without_the_usual(object, labels);
    if (!manifest::is_public_map(rest) || !rest.map().empty()) body.lines = folded_lines_of_value(rest);
    body.comment = printable(manifest::public_string(change.identity.api_version));
    if (labels > 0) add_comment(body.comment, count_of(labels, "usual label") + " folded");
  }
  if (rules && !rules->empty()) add_rules(body.lines, Symbol::add, "by permission", *rules);
  return body;
}

}  // namespace chartplan::report
