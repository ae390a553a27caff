#include <algorithm>

#include "core/base/strings.h"
#include "core/plan/json/plan_json.h"
#include "core/plan/json/plan_names.h"
#include "core/plan/secrets/shown.h"
#include "core/release/stored_json.h"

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

// The member that `unknown` and `sensitive` point into.
Value read_marked(const StoredJson& json, std::string_view member) {
  Shown shown{.plain = json[member].value()};
  for (const std::string& pointer : json["sensitive"].texts()) shown.fields[pointer].marks.secrets = true;
  for (const std::string& pointer : json["unknown"].texts()) {
    shown.fields[pointer].marks.holes = true;
    shown.fields[pointer].waits_for = json["waits_for"][pointer].each(read_source);
  }
  return restore(shown);
}

Value read_before(const StoredJson& json) {
  Shown shown{.plain = json["before"].value()};
  for (const std::string& pointer : json["before_sensitive"].texts()) shown.fields[pointer].marks.secrets = true;
  return restore(shown);
}

manifest::Step read_step(const StoredJson& json) {
  if (json.value().is_string()) return {.key = json.text()};
  const int index = json["index"].integer();
  if (index < 0) json["index"].reject("an index");
  return {.key = json["key"].text(), .index = static_cast<std::size_t>(index), .label = json["label"].text()};
}

manifest::FieldChange read_field(const StoredJson& json) {
  return {.edit = read_enum<manifest::Edit>(json["edit"]),
          .path = json["path"].each(read_step),
          .before = read_before(json),
          .after = read_marked(json, "after"),
          .immutable = flag_or_false(json["immutable"]),
          .secret_changes = flag_or_false(json["secret_changes"])};
}

manifest::Drift read_drift(const StoredJson& json) { return {read_field(json), json["reverted"].flag()}; }

manifest::Conflict read_conflict(const StoredJson& json) {
  return {json["path"].each(read_step), json["manager"].text()};
}

// The object still shows what is known of a part that is null.
manifest::Identity read_identity(const StoredJson& json, const Value& object) {
  const manifest::Identity own = manifest::identity_of(object);
  const auto part = [&](std::string_view member, const Value& in_object) -> Value {
    if (!json[member].is_null()) return json[member].text();
    return in_object.is_plain() ? restore({.fields = {{"", {.marks = {.holes = true}}}}}) : in_object;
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
                .waits_for = json["decided_by"].each(read_source),
                .left_behind = json["left_behind"].flag(),
                .ignored = json["ignored"].flag(),
                .before = read_before(json),
                .after = read_marked(json, "after"),
                .fields = json["fields"].each(read_field),
                .presence = read_enum<Presence>(json["live"]),
                .drift = json["drift"].each(read_drift),
                .conflicts = json["conflicts"].each(read_conflict)};
  change.identity = read_identity(json, change.after.is_nil() ? change.before : change.after);
  return change;
}

Hook read_hook(const StoredJson& json) {
  return {read_change(json), json["events"].texts(), json["weight"].integer(), json["runs"].flag()};
}

Crd read_crd(const StoredJson& json) { return {read_change(json), json["applied"].flag()}; }

Generated read_generated(const StoredJson& json) {
  return {json["label"].text(), read_enum<Generated::Fate>(json["fate"]), json["landings"].each(release::read_landing)};
}

Assumption read_assumption(const StoredJson& json) { return {json["text"].text(), json["sources"].each(read_source)}; }

Notice read_notice(const StoredJson& json) { return {json["code"].text(), json["message"].text()}; }

Value read_notes(const StoredJson& json) {
  Value notes = read_marked(json, "text");
  return notes.is_plain() ? json["text"].text() : notes;
}

ReleaseSummary read_release(const StoredJson& json) {
  return {.name = json["name"].text(),
          .namespace_name = json["namespace"].text(),
          .operation = read_enum<Operation>(json["operation"]),
          .revision = number_or_zero(json["revision"]),
          .status = release::status_named(text_or_empty(json["status"])),
          .deployed_revision = number_or_zero(json["deployed_revision"]),
          .made_outside = json["made_outside"].flag(),
          .rendered = json["rendered"].flag()};
}

ChartSummary read_chart(const StoredJson& json) {
  return {.name = text_or_empty(json["name"]),
          .version = text_or_empty(json["version"]),
          .app_version = text_or_empty(json["app_version"]),
          .digest = text_or_empty(json["digest"]),
          .origin = {text_or_empty(json["source"]), text_or_empty(json["source_digest"])},
          .deployed_version = text_or_empty(json["deployed_version"])};
}

manifest::IgnoreRule read_rule(const StoredJson& json) {
  return {json["kind"].text(), json["namespace"].text(), json["name"].text(), json["path"].text()};
}

}  // namespace

Plan read_plan(std::string_view json) {
  const auto plan = StoredJson::open(json, release::plan_format);
  return {.basis = read_enum<Basis>(plan["against"]),
          .helm_version = plan["helm_version"].text(),
          .release = read_release(plan["release"]),
          .chart = read_chart(plan["chart"]),
          .ignore = plan["ignore"].is_null() ? std::vector<manifest::IgnoreRule>() : plan["ignore"].each(read_rule),
          .sensitive_unknowns =
              plan["sensitive_unknowns"].is_null() ? std::vector<std::string>() : plan["sensitive_unknowns"].texts(),
          .complete = plan["complete"].flag(),
          .changes = plan["changes"].each(read_change),
          .hooks = plan["hooks"].each(read_hook),
          .crds = plan["crds"].each(read_crd),
          .generated = plan["generated"].each(read_generated),
          .notes = read_notes(plan["notes"]),
          .assumptions = plan["assumptions"].each(read_assumption),
          .warnings = plan["warnings"].each(read_notice),
          .blockers = plan["blockers"].each(read_notice)};
}

}  // namespace chartplan::plan
