#include "core/planner/stray_secrets.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/chart/guess.h"
#include "core/installed/late_marks.h"
#include "core/manifest/content.h"
#include "core/render/settled.h"
#include "core/value/pointer.h"
#include "core/value/rewrite.h"
#include "core/value/secret_search.h"
#include "core/value/secret_texts.h"
#include "core/value/text.h"

namespace chartplan::planner {
namespace {

class ReleaseSecrets {
 public:
  ReleaseSecrets(const Situation& situation, const manifest::Objects& desired) : inputs_(situation.inputs) {
    add_values(inputs_.values);
    if (inputs_.chart) add_marked(render::effective_values(inputs_));
    for (const auto* role : desired.roles()) {
      for (const manifest::Object& object : *role) add_marked(object.value);
    }
    if (situation.history.deployed) add_revision(*situation.history.deployed);
    for (const auto& revision : situation.history.failed) add_revision(*revision);
  }

  SecretSearch search() const { return SecretSearch(texts_); }

 private:
  void add_marked(const Value& value) {
    reveal_secret_texts(value, texts_);
    for (const MarkedField& field : marked_fields(value)) {
      if (field.value.is_number()) texts_.insert(manifest::reveal_scalar(field.value).value_or(""));
    }
  }

  void add_values(const Value& values) {
    add_marked(values);
    reveal_secret_parts(values, texts_);
    if (inputs_.secrecy.guess) chart::reveal_guessed_texts(values, texts_);
  }

  // Not by the marks of its objects, which also cover all that is not proven public.
  void add_revision(const installed::Revision& revision) {
    Pointers pointers = installed::marked_pointers(inputs_, revision.values, revision.chart.values);
    if (revision.memory) {
      pointers.insert(revision.memory->sensitive_values.begin(), revision.memory->sensitive_values.end());
      for (const memory::RememberedDraw& draw : revision.memory->draws) {
        if (!draw.id.is_clock()) add_marked(mark_sensitive(draw.value));
      }
    }
    add_values(mark_sensitive_at(revision.values, pointers));
    for (const auto* role : revision.objects.roles()) {
      for (const manifest::StoredObject& object : *role) {
        if (object.key().kind == "Secret") add_marked(mark_sensitive(reveal(object.reveal())["data"]));
      }
    }
  }

  const render::Inputs& inputs_;
  std::set<std::string> texts_;
};

// A scalar is masked whole: nothing says that what stands beside the secret is public.
Value mark_holders(const Value& live, const SecretSearch& secrets) {
  const auto mark = [&](auto /*place*/, const Value& child) { return mark_holders(child, secrets); };
  if (live.is_sensitive() || live.is_bool()) return live;
  if (live.is_list()) return rewrite_items(live, mark);
  if (live.is_map()) {
    const auto is_secret = [&](const Value::Entry& entry) { return secrets.finds_any(entry.key.string()); };
    return std::ranges::any_of(live.map(), is_secret) ? live.with_sensitive() : rewrite_entries(live, mark);
  }
  const std::string shown =
      live.kind() == Kind::marked ? shown_text(live).bytes : manifest::reveal_scalar(live).value_or("");
  return secrets.finds_any(shown) ? mark_sensitive(live) : live;
}

void mark_holders(manifest::FieldChange& field, const SecretSearch& secrets) {
  for (Value* side : {&field.before, &field.after}) *side = mark_holders(*side, secrets);
  for (manifest::Step& step : field.path) {
    for (std::string* name : {&step.key, &step.label}) {
      if (secrets.finds_any(*name)) *name = sensitive_label;
    }
  }
}

std::vector<manifest::FieldChange*> live_fields_of(plan::DraftChange& change) {
  std::vector<manifest::FieldChange*> fields;
  for (manifest::Drift& drift : change.drift) fields.push_back(&drift.field);
  for (manifest::FieldChange& effect : change.side_effects) fields.push_back(&effect);
  if (change.live != plan::Presence::adopted) return fields;
  for (manifest::FieldChange& field : change.fields) fields.push_back(&field);
  return fields;
}

}  // namespace

void mark_stray_secrets(const Situation& situation, const manifest::Objects& desired, plan::Draft& draft) {
  std::optional<SecretSearch> of_release;
  for (plan::DraftChange& change : draft.changes) {
    const std::vector<manifest::FieldChange*> fields = live_fields_of(change);
    if (fields.empty()) continue;
    if (!of_release) of_release = ReleaseSecrets(situation, desired).search();
    const SecretSearch secrets = of_release->except_public_in(change.after);
    for (manifest::FieldChange* field : fields) mark_holders(*field, secrets);
  }
}

}  // namespace chartplan::planner
