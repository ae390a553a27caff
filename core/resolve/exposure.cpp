#include "core/resolve/exposure.h"

#include "core/value/pointer.h"
#include "core/value/pointer_index.h"

namespace chartplan::resolve {
namespace {

constexpr std::string_view exposure =
    "it had this as sensitive, and the apply does not. Mark the same values as sensitive in both";

class PublicFields {
 public:
  explicit PublicFields(Value root) : root_(std::move(root)) {
    for (const MarkedField& field : marked_fields(root_)) marked_.add(field.pointer, field.marks);
  }

  // Whether a scalar stands at the pointer, or under it, and nothing there is masked.
  bool contains(const std::string& pointer) const {
    if (marked_.any_overlapping(pointer)) return false;
    const Value* value = find_pointer(root_, pointer);
    return value != nullptr && has_secrets(mark_sensitive(*value));
  }

 private:
  Value root_;
  PointerIndex<Marks> marked_;
};

}  // namespace

Breach find_unmarked_input(const Plan& planned, const Value& values) {
  const PublicFields exposed(values);
  for (const std::string& pointer : planned.sensitive_unknowns) {
    if (exposed.contains(pointer)) return refusal(exposure, {.object = "the values", .field = pointer});
  }
  return {};
}

// A field with a hole may be sensitive on only one side of a branch.
Breach find_unmarked_field(const Change& planned, const DraftChange& actual) {
  const PublicFields exposed(actual.after);
  for (const MarkedField& field : marked_fields(planned.after)) {
    if (!field.marks.holes && exposed.contains(field.pointer))
      return refusal(planned.identity, field.pointer, exposure);
  }
  return {};
}

Breach find_unmarked_notes(const Plan& planned, const Draft& actual) {
  const bool were_sensitive = !has_holes(planned.notes) && has_secrets(planned.notes);
  if (!were_sensitive || !actual.has_changes() || has_secrets(actual.notes)) return {};
  return refusal(exposure, {.object = "the notes"});
}

}  // namespace chartplan::resolve
