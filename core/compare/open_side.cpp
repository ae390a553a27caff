#include "core/compare/open_side.h"

#include <set>
#include <utility>

#include "core/base/strings.h"
#include "core/compare/hooks.h"
#include "core/compare/immutable.h"
#include "core/compare/objects.h"
#include "core/value/lineage.h"
#include "core/value/pointer.h"
#include "core/value/text.h"

namespace chartplan::compare {
namespace {

using manifest::Object;
using manifest::ObjectPair;

// A secret whose content is how the value was computed, so that a diff compares that. Known text around it still shows.
Value sealed(const Value& open) {
  if (open.kind() != Kind::marked || open.is_sensitive())
    return Value(concat("unknown ", lineage_of(open))).with_sensitive();
  Text real = reveal_text(open);
  for (; !real.gaps.empty(); real.gaps.pop_back())
    real.bytes.insert(real.gaps.back().at, concat(real.gaps.back().hole->id()));
  Text shown = shown_text(open);
  for (Text::Gap& gap : shown.gaps) gap.hole = nullptr;
  return make_string(std::move(real), std::move(shown));
}

Value with_holes_sealed(const Value& object) {
  Pointers holes;
  for (MarkedField& field : marked_fields(object)) {
    if (field.marks.holes) holes.insert(std::move(field.pointer));
  }
  return rewrite(object, holes, [](const std::string&, const Value& open) { return sealed(open); });
}

// The manifests or the hooks of both sides, in the form that pairing takes.
class Sides {
 public:
  Sides(const std::vector<Object>& old, std::vector<Object> desired, bool are_the_same)
      : open_(old), after_(std::move(desired)), are_the_same_(are_the_same) {
    std::set<manifest::ObjectKey> keys;
    for (Object object : old) {
      object.value = with_holes_sealed(object.value);
      object.list = with_holes_sealed(object.list);
      object.identity = manifest::identity_of(object.value);
      object.key = *keys.insert(key_of(object.identity).value()).first;
      const Value record = manifest::record_secrets(object.value);
      object.value = reveal(object.value);  // as a stored object is, which gets its marks back from the record
      before_.emplace_back(std::move(object), record, nullptr);
    }
    for (Object& object : after_) {
      if (object.key) continue;
      const auto key = key_of(manifest::identity_of(with_holes_sealed(object.value)));
      if (keys.contains(key.value())) object.key = key;
    }
  }

  const std::vector<manifest::StoredObject>& before() const { return before_; }
  const std::vector<Object>& after() const { return after_; }

  // `change` is what compare_objects() made of the pair.
  void settle(const ObjectPair& pair, const manifest::IgnoreRules& ignore, DraftChange& change) const {
    if (pair.before == nullptr || change.ignored) return;
    // Nothing tells whether the two sides decide alike if there is such an object.
    const Object& old = open_[static_cast<std::size_t>(pair.before - before_.data())];
    change.conditional =
        !are_the_same_ && (change.conditional || old.conditional || (pair.after == nullptr && !old.key));
    if (change.decided_by.empty()) change.decided_by = old.decided_by;
    if (!change.conditional) change.decided_by.clear();
    if (change.action != plan::Action::update) return;

    const Value after = std::exchange(change.after, with_holes_sealed(change.after));
    change.fields = manifest::diff(change.before, change.after);
    ignore.filter(change.identity, change.fields);
    if (change.fields.empty()) change.action = plan::Action::none;
    if (!pair.after->is_hook) flag_immutable(change);
    change.after = after;
    for (manifest::FieldChange& field : change.fields) {
      if (field.edit != manifest::Edit::remove) field.after = *find_pointer(after, pointer_of(field.path));
      field.secret_changes = field.secret_changes && !has_holes(field.after);
    }
  }

 private:
  const std::vector<Object>& open_;
  std::vector<manifest::StoredObject> before_;
  std::vector<Object> after_;
  bool are_the_same_;
};

}  // namespace

void compare_with_open_side(const OpenSide& old, const manifest::Objects& desired, const manifest::IgnoreRules& ignore,
                            plan::Draft& draft) {
  const manifest::Objects& objects = old.is_the_new_side ? desired : old.objects;

  const Sides manifests(objects.manifests, desired.manifests, old.is_the_new_side);
  std::vector<ObjectPair> pairs = pair_objects(manifests.before(), manifests.after());
  draft.changes = compare_objects(pairs, draft.complete, ignore);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    manifests.settle(pairs[i], ignore, draft.changes[i]);
    if (pairs[i].after == nullptr && is_kept_by_upgrade(pairs[i].before->reveal())) leave_behind(draft.changes[i]);
  }

  const Sides hooks(objects.hooks, desired.hooks, old.is_the_new_side);
  pairs = pair_hooks(hooks.before(), hooks.after());
  draft.hooks = compare_hooks(pairs, draft.complete, ignore);
  for (std::size_t i = 0; i < pairs.size(); ++i) hooks.settle(pairs[i], ignore, draft.hooks[i].change);

  draft.complete = old.is_the_new_side || (draft.complete && old.complete);
}

}  // namespace chartplan::compare
