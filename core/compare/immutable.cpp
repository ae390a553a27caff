#include "core/compare/immutable.h"

#include <algorithm>

#include "core/manifest/content.h"
#include "core/manifest/path_index.h"
#include "core/outcome/field_path.h"
#include "core/outcome/model.h"
#include "core/value/pointer.h"

namespace chartplan::compare {
namespace {

// One that only spells out a default, or stops doing so, may stand beside one that is refused.
bool makes_a_difference(const manifest::FieldChange& field, const Value& before, const Value& after) {
  const std::string pointer = pointer_of(field.path);
  const Value* then = find_pointer(before, pointer);
  const Value* now = find_pointer(after, pointer);
  return then == nullptr || now == nullptr ? then != now : !manifest::same_content(*then, *now);
}

bool is_image_of_a_pod(const plan::DraftChange& change, const manifest::FieldChange& field) {
  return manifest::reveal_string(change.identity.kind) == "Pod" && !field.path.empty() &&
         field.path.back().key == "image";
}

}  // namespace

void flag_immutable(std::span<const release::Cause> causes, plan::DraftChange& change) {
  if (std::ranges::none_of(causes, &release::Cause::is_immutable)) return;
  const Value before = outcome::with_known_defaults(reveal(change.before));
  const Value after = outcome::with_known_defaults(reveal(change.after));
  const manifest::ByPath fields(change.fields);
  for (const release::Cause& cause : causes) {
    if (!cause.is_immutable) continue;
    for (manifest::FieldChange* field : fields.overlapping(path_of(cause, change.before, change.after))) {
      if (!is_image_of_a_pod(change, *field))
        field->immutable = change.before.is_nil() || makes_a_difference(*field, before, after);
    }
  }
}

void flag_immutable(plan::DraftChange& change) {
  if (change.action != plan::Action::update) return;
  flag_immutable(outcome::fixed_fields_between(reveal(change.before), reveal(change.after)), change);
}

manifest::Path path_of(const release::Cause& cause, const Value& before, const Value& after) {
  const manifest::Path in_old = outcome::path_to(cause.field, before);
  const manifest::Path in_new = outcome::path_to(cause.field, after);
  return in_old.size() > in_new.size() ? in_old : in_new;
}

}  // namespace chartplan::compare
