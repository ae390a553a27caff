#include "core/base/remedy.h"
#include "core/chart/values/path.h"
#include "core/plan/json.h"
#include "core/plan/names.h"
#include "core/release/stored_json.h"

namespace chartplan::plan {
namespace {

using release::lazy_list_of;
using release::list_of;
using Members = std::vector<Value::Entry>;

Value text_or_null(const std::string& text) { return text.empty() ? Value() : Value(text); }
Value number_or_null(int number) { return number == 0 ? Value() : Value::of_int(number); }
Value public_or_null(const Redacted& part) { return part.is_plain() ? Value(part) : Value(); }

Value write_source(const Source& source) {
  return Value::of_map({{"kind", spelling_of(source.kind)}, {"name", source.name}});
}

Value write_piece(const Piece& piece) {
  return piece.kind == Piece::Kind::text ? Value(piece.text) : Value::of_map({{"hidden", spelling_of(piece.kind)}});
}

Value pointers_where(const HiddenFields& hidden, bool Marks::* mark) {
  std::vector<Value> pointers;
  for (const auto& [pointer, field] : hidden) {
    if (field.marks.*mark) pointers.emplace_back(pointer);
  }
  return Value::of_list(std::move(pointers));
}

Value pieces_in(const HiddenFields& hidden) {
  Members pieces;
  for (const auto& [pointer, field] : hidden) {
    if (!field.pieces.empty()) pieces.push_back({pointer, list_of(field.pieces, write_piece)});
  }
  return Value::of_map(std::move(pieces));
}

// With the members that point into it.
Members new_side(std::string_view name, const Redacted& value) {
  const HiddenFields hidden = value.hidden_fields();
  Members waits_for;
  for (const auto& [pointer, field] : hidden) {
    if (field.marks.holes) waits_for.push_back({pointer, list_of(field.waits_for, write_source)});
  }
  return {{name, hidden.empty() ? Value(value) : value.plain()},
          {"unknown", pointers_where(hidden, &Marks::holes)},
          {"sensitive", pointers_where(hidden, &Marks::secrets)},
          {"waits_for", Value::of_map(std::move(waits_for))},
          {"pieces", pieces_in(hidden)}};
}

Members two_sides(const Redacted& before, const Redacted& after) {
  const HiddenFields hidden = before.hidden_fields();
  Members members = new_side("after", after);
  members.push_back({"before", hidden.empty() ? Value(before) : before.plain()});
  members.push_back({"before_sensitive", pointers_where(hidden, &Marks::secrets)});
  members.push_back({"before_pieces", pieces_in(hidden)});
  return members;
}

Value object_of(Members members, const Members& more) {
  members.insert(members.end(), more.begin(), more.end());
  return Value::of_map(std::move(members));
}

Value write_step(const manifest::Step& step) {
  if (!step.index) return step.key;
  return Value::of_map(
      {{"index", Value::of_int(static_cast<std::int64_t>(*step.index))}, {"key", step.key}, {"label", step.label}});
}

Members path_members(const manifest::Path& path) {
  return {{"pointer", manifest::pointer_of(path)}, {"path", list_of(path, write_step)}};
}

Value write_field(const FieldChange& field, const Members& flags) {
  Members members = path_members(field.path);
  members.push_back({"edit", spelling_of(field.edit)});
  members.insert(members.end(), flags.begin(), flags.end());
  return object_of(std::move(members), two_sides(field.before, field.after));
}

Value write_intended(const FieldChange& field) {
  return write_field(field, {{"immutable", field.immutable},
                             {"secret_changes", field.secret_changes},
                             {"not_applied", field.not_applied},
                             {"because", list_of(field.because, write_source)}});
}

Value write_change(const Change& change, const Members& more) {
  const auto drifted = [](const auto& drift) { return write_field(drift.field, {{"reverted", drift.reverted}}); };
  const auto unasked = [](const auto& field) { return write_field(field, {}); };
  const auto conflict = [](const auto& it) { return object_of(path_members(it.path), {{"manager", it.manager}}); };
  Members members = change.omitted ? two_sides({}, {}) : two_sides(change.before, change.after);
  if (change.omitted) members.push_back({"omitted", true});
  members.insert(members.end(), more.begin(), more.end());
  return object_of(std::move(members), {{"api_version", public_or_null(change.identity.api_version)},
                                        {"kind", public_or_null(change.identity.kind)},
                                        {"namespace", public_or_null(change.identity.namespace_)},
                                        {"name", public_or_null(change.identity.name)},
                                        {"source", change.source},
                                        {"action", spelling_of(change.action)},
                                        {"conditional", change.conditional},
                                        {"decided_by", list_of(change.decided_by, write_source)},
                                        {"because", list_of(change.because, write_source)},
                                        {"left_behind", change.left_behind},
                                        {"ignored", change.ignored},
                                        {"fields", lazy_list_of(change.fields, write_intended)},
                                        {"live", spelling_of(change.live)},
                                        {"drift", list_of(change.drift, drifted)},
                                        {"conflicts", list_of(change.conflicts, conflict)},
                                        {"checked_by", spelling_of(change.checked_by)},
                                        {"side_effects", list_of(change.side_effects, unasked)}});
}

Value write_object(const Change& change) { return write_change(change, {}); }

Value write_hook(const Hook& hook) {
  return write_change(hook.change,
                      {{"events", list_of(hook.events)}, {"weight", Value::of_int(hook.weight)}, {"runs", hook.runs}});
}

Value write_crd(const Crd& crd) { return write_change(crd.change, {{"applied", crd.applied}}); }

Value write_landing(const ShownLanding& landing) {
  return Value::of_map({{"kind", landing.kind},
                        {"namespace", landing.namespace_name},
                        {"name", landing.name},
                        {"pointer", landing.pointer},
                        {"hook", landing.in_hook}});
}

Value write_generated(const Generated& generated) {
  return Value::of_map({{"label", generated.label},
                        {"fate", spelling_of(generated.fate)},
                        {"landings", list_of(generated.landings, write_landing)}});
}

Value write_assumption(const Assumption& assumption) {
  return Value::of_map({{"text", assumption.text}, {"sources", list_of(assumption.sources, write_source)}});
}

Value write_release(const ReleaseSummary& summary) {
  Members optional;
  if (summary.rollback_to > 0) optional.push_back({"rollback_to", number_or_null(summary.rollback_to)});
  return object_of(std::move(optional), {{"name", summary.name},
                                         {"namespace", summary.namespace_name},
                                         {"operation", spelling_of(summary.operation)},
                                         {"revision", number_or_null(summary.revision)},
                                         {"status", summary.revision == 0 ? Value() : release::name_of(summary.status)},
                                         {"deployed_revision", number_or_null(summary.deployed_revision)},
                                         {"made_outside", summary.made_outside},
                                         {"rendered", summary.rendered}});
}

Value write_cluster(const ClusterIdentity& cluster) {
  return Value::of_map({{"uid", text_or_null(cluster.uid)},
                        {"namespace_uid", text_or_null(cluster.namespace_uid)},
                        {"record_uid", text_or_null(cluster.record_uid)}});
}

Value write_chart(const ChartSummary& chart) {
  return Value::of_map({{"name", text_or_null(chart.name)},
                        {"version", text_or_null(chart.version)},
                        {"app_version", text_or_null(chart.app_version)},
                        {"digest", text_or_null(chart.digest)},
                        {"source", text_or_null(chart.origin.reference)},
                        {"source_digest", text_or_null(chart.origin.digest)},
                        {"signer", write_signer(chart.origin.signer)},
                        {"deployed_version", text_or_null(chart.deployed_version)}});
}

Value write_rule(const manifest::IgnoreRule& rule) {
  return Value::of_map({{"kind", rule.kind}, {"namespace", rule.namespace_}, {"name", rule.name}, {"path", rule.path}});
}

Value write_unknown_input(const UnknownInput& input) {
  return Value::of_map({{"name", input.name}, {"pointer", input.pointer}, {"type", spelling_of(input.type)}});
}

Value write_value(const FieldChange& value) { return write_field(value, {{"name", input_name(value.path)}}); }

}  // namespace

Value write_signer(const Signer& signer) {
  if (signer.fingerprint.empty()) return {};
  return Value::of_map({{"name", signer.name}, {"fingerprint", signer.fingerprint}});
}

std::string input_name(const manifest::Path& path) {
  chart::Path steps;
  for (const manifest::Step& step : path) steps.push_back({step.key, step.index});
  return chart::spell(steps);
}

Value write_notice(const Notice& notice) {
  Members optional;
  if (const std::string_view remedy = name_of(notice.remedy); !remedy.empty()) optional.push_back({"remedy", remedy});
  return object_of(std::move(optional), {{"code", name_of(notice.code)},
                                         {"message", notice.message},
                                         {"subject", notice.subject},
                                         {"pointer", notice.pointer}});
}

std::string write_plan(const Plan& plan) {
  Members optional;
  if (!plan.values.empty()) optional.push_back({"values", lazy_list_of(plan.values, write_value)});
  if (plan.cluster != ClusterIdentity()) optional.push_back({"cluster", write_cluster(plan.cluster)});
  if (!plan.ignore.empty()) optional.push_back({"ignore", list_of(plan.ignore, write_rule)});
  if (!plan.sensitive_unknowns.empty()) optional.push_back({"sensitive_unknowns", list_of(plan.sensitive_unknowns)});
  if (!plan.unknown_inputs.empty())
    optional.push_back({"unknown_inputs", list_of(plan.unknown_inputs, write_unknown_input)});
  return release::write_stored(
      object_of(std::move(optional), {{"format_version", release::plan_format.version},
                                      {"against", spelling_of(plan.basis)},
                                      {"helm_version", plan.helm_version},
                                      {"release", write_release(plan.release)},
                                      {"chart", write_chart(plan.chart)},
                                      {"has_changes", plan.has_changes()},
                                      {"complete", plan.complete},
                                      {"changes", lazy_list_of(plan.changes, write_object)},
                                      {"hooks", lazy_list_of(plan.hooks, write_hook)},
                                      {"crds", lazy_list_of(plan.crds, write_crd)},
                                      {"generated", lazy_list_of(plan.generated, write_generated)},
                                      {"notes", Value::of_map(new_side("text", plan.notes))},
                                      {"assumptions", list_of(plan.assumptions, write_assumption)},
                                      {"warnings", list_of(plan.warnings, write_notice)},
                                      {"blockers", list_of(plan.blockers, write_notice)},
                                      {"risks", list_of(plan.risks, write_notice)}}));
}

}  // namespace chartplan::plan
