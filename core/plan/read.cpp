#include <algorithm>

#include "core/base/remedy.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/plan/json.h"
#include "core/plan/names.h"
#include "core/plan/omission.h"
#include "core/release/stored_json.h"
#include "core/value/pointer.h"

namespace chartplan::plan {
namespace {

using release::StoredJson;

template <typename Enum>
Enum read_enum(const StoredJson& json) {
  constexpr auto names = names_of(Enum{});
  const auto found = std::ranges::find(names, json.text());
  if (found == names.end()) json.reject(concat("one of ", join(names, ", ")));
  return static_cast<Enum>(found - names.begin());
}

std::string text_or_empty(const StoredJson& json) { return json.is_null() ? "" : json.text(); }
bool flag_or_false(const StoredJson& json) { return !json.is_null() && json.flag(); }
int number_or_zero(const StoredJson& json) { return json.is_null() ? 0 : json.integer(); }

Source read_source(const StoredJson& json) { return {read_enum<Source::Kind>(json["kind"]), json["name"].text()}; }

std::vector<Source> read_causes(const StoredJson& json) {
  return json["because"].is_null() ? std::vector<Source>() : json["because"].each(read_source);
}

Piece read_piece(const StoredJson& json) {
  return json.value().is_string() ? Piece{.text = json.text()} : Piece{read_enum<Piece::Kind>(json["hidden"])};
}

// Format 1.0 has only the text of such a string, with labels that cannot be told from the same words in a chart.
std::vector<Piece> pieces_in_format_1_0(std::string_view labelled, Marks marks) {
  std::vector<Piece> pieces;
  while (!labelled.empty()) {
    if (marks.holes && take_prefix(labelled, "(known after apply)")) {
      pieces.push_back({Piece::Kind::unknown});
    } else if (marks.secrets && take_prefix(labelled, "(sensitive)")) {
      pieces.push_back({Piece::Kind::sensitive});
    } else {
      pieces.push_back({.text = std::string(take_bytes(labelled, labelled.find('(', 1)))});
    }
  }
  return pieces;
}

Redacted with_pieces(const Value& plain, HiddenFields hidden, const StoredJson& pieces) {
  for (auto& [pointer, field] : hidden) {
    if (!pieces.is_null() && !pieces[pointer].is_null()) {
      field.pieces = pieces[pointer].each(read_piece);
    } else if (const Value* text = find_pointer(plain, pointer)) {
      field.pieces = pieces_in_format_1_0(text->string_or(), field.marks);
    }
  }
  return {plain, hidden};
}

// The member that `unknown` and `sensitive` point into.
Redacted read_new_side(const StoredJson& json, std::string_view member) {
  HiddenFields hidden;
  for (const std::string& pointer : json["sensitive"].texts()) hidden[pointer].marks.secrets = true;
  for (const std::string& pointer : json["unknown"].texts()) {
    hidden[pointer].marks.holes = true;
    hidden[pointer].waits_for = json["waits_for"][pointer].each(read_source);
  }
  return with_pieces(json[member].value(), std::move(hidden), json["pieces"]);
}

Redacted read_before(const StoredJson& json) {
  HiddenFields hidden;
  for (const std::string& pointer : json["before_sensitive"].texts()) hidden[pointer].marks.secrets = true;
  return with_pieces(json["before"].value(), std::move(hidden), json["before_pieces"]);
}

manifest::Step read_step(const StoredJson& json) {
  if (json.value().is_string()) return {.key = json.text()};
  const int index = json["index"].integer();
  if (index < 0) json["index"].reject("an index");
  return {.key = json["key"].text(), .index = static_cast<std::size_t>(index), .label = json["label"].text()};
}

FieldChange read_field(const StoredJson& json) {
  return {.edit = read_enum<manifest::Edit>(json["edit"]),
          .path = json["path"].each(read_step),
          .before = read_before(json),
          .after = read_new_side(json, "after"),
          .immutable = flag_or_false(json["immutable"]),
          .secret_changes = flag_or_false(json["secret_changes"]),
          .not_applied = flag_or_false(json["not_applied"]),
          .because = read_causes(json)};
}

Drift read_drift(const StoredJson& json) { return {read_field(json), json["reverted"].flag()}; }

manifest::Conflict read_conflict(const StoredJson& json) {
  return {json["path"].each(read_step), json["manager"].text()};
}

// The object still shows what is known of a part that is null.
Identity read_identity(const StoredJson& json, const Value& object) {
  const manifest::Identity own = manifest::identity_of(object);
  const auto part = [&](std::string_view member, const Value& in_object) {
    if (!json[member].is_null()) return Redacted(json[member].text());
    return in_object.is_plain() ? Redacted({}, {{"", {.marks = {.holes = true}}}}) : Redacted(in_object);
  };
  return {part("api_version", own.api_version), part("kind", own.kind), part("namespace", own.namespace_),
          part("name", own.name)};
}

Change read_change(const StoredJson& json) {
  for (const std::string_view side : {"before", "after"}) {
    if (!json[side].is_null()) json[side].map();
  }
  Change change{.source = json["source"].text(),
                .action = read_enum<Action>(json["action"]),
                .conditional = json["conditional"].flag(),
                .decided_by = json["decided_by"].each(read_source),
                .left_behind = json["left_behind"].flag(),
                .ignored = json["ignored"].flag(),
                .before = read_before(json),
                .after = read_new_side(json, "after"),
                .fields = json["fields"].each(read_field),
                .live = read_enum<Presence>(json["live"]),
                .drift = json["drift"].each(read_drift),
                .conflicts = json["conflicts"].each(read_conflict),
                .because = read_causes(json)};
  if (!json["checked_by"].is_null()) change.checked_by = read_enum<Judge>(json["checked_by"]);
  if (!json["side_effects"].is_null()) change.side_effects = json["side_effects"].each(read_field);
  change.identity = read_identity(json, change.after.is_nil() ? change.before : change.after);
  if (!json["omitted"].is_null() && json["omitted"].flag()) omit_body(change);
  return change;
}

Hook read_hook(const StoredJson& json) {
  return {read_change(json), json["events"].texts(), json["weight"].integer(), json["runs"].flag()};
}

Crd read_crd(const StoredJson& json) { return {read_change(json), json["applied"].flag()}; }

ShownLanding read_landing(const StoredJson& json) {
  return {json["kind"].text(), json["namespace"].text(), json["name"].text(), json["pointer"].text(),
          json["hook"].flag()};
}

Generated read_generated(const StoredJson& json) {
  return {json["label"].text(), read_enum<Generated::Fate>(json["fate"]), json["landings"].each(read_landing)};
}

Assumption read_assumption(const StoredJson& json) { return {json["text"].text(), json["sources"].each(read_source)}; }

Redacted read_notes(const StoredJson& json) {
  Redacted notes = read_new_side(json, "text");
  return notes.is_plain() ? Redacted(json["text"].text()) : notes;
}

ReleaseSummary read_release(const StoredJson& json) {
  return {.name = json["name"].text(),
          .namespace_name = json["namespace"].text(),
          .operation = read_enum<Operation>(json["operation"]),
          .revision = number_or_zero(json["revision"]),
          .status = release::status_named(text_or_empty(json["status"])),
          .deployed_revision = number_or_zero(json["deployed_revision"]),
          .made_outside = json["made_outside"].flag(),
          .rendered = json["rendered"].flag(),
          .rollback_to = number_or_zero(json["rollback_to"])};
}

ClusterIdentity read_cluster(const StoredJson& json) {
  if (json.is_null()) return {};
  return {text_or_empty(json["uid"]), text_or_empty(json["namespace_uid"]), text_or_empty(json["record_uid"])};
}

Signer read_signer(const StoredJson& json) {
  if (json.is_null()) return {};
  return {json["name"].text(), json["fingerprint"].text()};
}

ChartSummary read_chart(const StoredJson& json) {
  return {.name = text_or_empty(json["name"]),
          .version = text_or_empty(json["version"]),
          .app_version = text_or_empty(json["app_version"]),
          .digest = text_or_empty(json["digest"]),
          .origin = {text_or_empty(json["source"]), text_or_empty(json["source_digest"]), read_signer(json["signer"])},
          .deployed_version = text_or_empty(json["deployed_version"])};
}

manifest::IgnoreRule read_rule(const StoredJson& json) {
  return {json["kind"].text(), json["namespace"].text(), json["name"].text(), json["path"].text()};
}

UnknownInput read_unknown_input(const StoredJson& json) {
  if (!json["pointer"].text().starts_with('/')) json["pointer"].reject("a JSON Pointer to a value");
  return {json["name"].text(), json["pointer"].text(), read_enum<UnknownType>(json["type"])};
}

}  // namespace

Notice read_notice(const StoredJson& json) {
  return {notice_code_named(json["code"].text()), json["message"].text(), text_or_empty(json["subject"]),
          text_or_empty(json["pointer"]), remedy_named(text_or_empty(json["remedy"]))};
}

Plan read_plan(std::string_view json) {
  const auto plan = StoredJson::open(json, release::plan_format);
  return {.basis = read_enum<Basis>(plan["against"]),
          .helm_version = plan["helm_version"].text(),
          .cluster = read_cluster(plan["cluster"]),
          .release = read_release(plan["release"]),
          .chart = read_chart(plan["chart"]),
          .ignore = plan["ignore"].is_null() ? std::vector<manifest::IgnoreRule>() : plan["ignore"].each(read_rule),
          .sensitive_unknowns =
              plan["sensitive_unknowns"].is_null() ? std::vector<std::string>() : plan["sensitive_unknowns"].texts(),
          .unknown_inputs = plan["unknown_inputs"].is_null() ? std::vector<UnknownInput>()
                                                             : plan["unknown_inputs"].each(read_unknown_input),
          .values = plan["values"].is_null() ? std::vector<FieldChange>() : plan["values"].each(read_field),
          .complete = plan["complete"].flag(),
          .changes = plan["changes"].each(read_change),
          .hooks = plan["hooks"].each(read_hook),
          .crds = plan["crds"].each(read_crd),
          .generated = plan["generated"].each(read_generated),
          .notes = read_notes(plan["notes"]),
          .assumptions = plan["assumptions"].each(read_assumption),
          .warnings = plan["warnings"].each(read_notice),
          .blockers = plan["blockers"].each(read_notice),
          .risks = plan["risks"].is_null() ? Notices() : plan["risks"].each(read_notice)};
}

}  // namespace chartplan::plan
