#include "core/plan/secrets/shown.h"

#include "core/base/scan.h"
#include "core/manifest/path.h"
#include "core/plan/secrets/rewrite.h"
#include "core/value/text.h"

namespace chartplan::plan {
namespace {

// Turns the labels that display() wrote back into gaps.
Text with_gaps(std::string_view labelled, Marks marks, const Ref<const Hole>& hole) {
  Text text;
  while (!labelled.empty()) {
    if (marks.holes && take_prefix(labelled, unknown_label)) {
      text.append_gap(hole);
    } else if (marks.secrets && take_prefix(labelled, sensitive_label)) {
      text.append_gap(nullptr);
    } else {
      text.bytes += take_bytes(labelled, labelled.find('(', 1));
    }
  }
  return text;
}

Value stand_in(const Value& plain, const Shown::Field& field) {
  const auto hole = make<Hole>();
  hole->sensitive = field.marks.secrets;
  hole->sources = field.waits_for;
  if (!plain.is_string()) return field.marks.holes ? value_of(hole) : Value("").with_sensitive();

  Text shown = with_gaps(plain.string(), field.marks, hole);
  if (!field.marks.secrets && !shown.gaps.empty()) return make_string(std::move(shown));
  Text real;
  if (field.marks.holes) real.append_gap(hole);
  return Value(Ref<const Marked>(make<Marked>(std::move(real), std::move(shown))));
}

void scrub_value(Value& value) {
  if (marks_of(value).any()) value = restore(show(value));
}

void scrub_field(manifest::FieldChange& field) {
  scrub_value(field.before);
  scrub_value(field.after);
}

void scrub_change(Change& change) {
  manifest::Identity& id = change.identity;
  for (Value* value : {&id.api_version, &id.kind, &id.namespace_, &id.name, &change.before, &change.after}) {
    scrub_value(*value);
  }
  for (manifest::FieldChange& field : change.fields) scrub_field(field);
  for (manifest::Drift& drift : change.drift) scrub_field(drift.field);
}

}  // namespace

Shown show(const Value& value) {
  Shown shown;
  for (manifest::MarkedField& field : manifest::marked_fields(value)) {
    shown.fields[std::move(field.pointer)] = {field.marks,
                                              field.marks.holes ? sources_of(field.value) : std::vector<Source>()};
  }
  shown.plain = shown.fields.empty() ? value : manifest::redact(value);
  return shown;
}

Value restore(const Shown& shown) {
  Pointers pointers;
  for (const auto& field : shown.fields) pointers.insert(field.first);
  return rewrite(shown.plain, pointers, [&](const std::string& pointer, const Value& plain) {
    return stand_in(plain, shown.fields.at(pointer));
  });
}

void scrub(Plan& plan) {
  for (Change& change : plan.changes) scrub_change(change);
  for (Hook& hook : plan.hooks) scrub_change(hook.change);
  for (Crd& crd : plan.crds) scrub_change(crd.change);
  scrub_value(plan.notes);
}

}  // namespace chartplan::plan
