#include "core/manifest/witness.h"

#include <algorithm>
#include <vector>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/agreement.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"
#include "core/value/rewrite.h"
#include "core/value/text.h"

namespace chartplan::manifest {
namespace {

class WitnessMarker {
 public:
  explicit WitnessMarker(const Witness& witness) : witness_(witness) {}

  // `seen` is what the render has in the place of `old`, or nil.
  Value apply(const Value& old, const Value& seen, const Schema& schema) const {
    if (!old.is_plain()) return old;
    if (!is_collection(old)) return apply_to_scalar(old, seen);
    if (seen.is_sensitive()) return old.with_sensitive();
    if (seen.kind() != old.kind() && has_secrets(seen)) return mark_sensitive(old);
    if (old.is_list()) return apply_to_items(old, seen, schema);
    return rewrite_entries(
        old, [&](std::string_view key, const Value& child) { return apply(child, seen[key], schema.field(key)); });
  }

 private:
  Value apply_to_items(const Value& old, const Value& seen, const Schema& schema) const {
    std::vector<Value> partners(old.list().size());
    for (const Pair& pair : match_items(old.items(), seen.items(), schema)) {
      if (pair.is_match()) partners[pair.before] = seen.items()[pair.after];
    }
    // The pairs are a guess, so any item of a list with a secret in it may be the one that holds it.
    Witness strict = witness_;
    strict.shows_unproven = witness_.shows_unproven && !has_secrets(seen);
    const WitnessMarker marker(strict);
    return rewrite_items(
        old, [&](std::size_t index, const Value& item) { return marker.apply(item, partners[index], schema.item()); });
  }

  Value apply_to_scalar(const Value& old, const Value& seen) const {
    const std::string text = reveal_scalar(old).value_or("");
    const bool is_proven = seen.is_plain() && same_content(old, seen);
    if ((is_proven || (witness_.shows_unproven && !has_secrets(seen))) && !holds_secret(text)) return old;
    if (seen.kind() != Kind::marked || !old.is_string()) return mark_sensitive(old);

    Text shown = shown_text(seen);
    const bool gives_the_bytes = has_holes(seen) ? fits_exactly(shown, text) : same_content(old, seen);
    if (!gives_the_bytes || holds_secret(shown.bytes)) return mark_sensitive(old);
    for (Text::Gap& gap : shown.gaps) gap.hole = nullptr;
    return make_string(reveal_text(old), std::move(shown));
  }

  bool holds_secret(std::string_view text) const {
    spend_steps(witness_.secret_texts->size() / 16);
    return std::ranges::any_of(*witness_.secret_texts, [&](const std::string& it) { return contains(text, it); });
  }

  const Witness& witness_;
};

}  // namespace

Value mark_unwitnessed(const Value& object, const Witness& witness) {
  return WitnessMarker(witness).apply(object, witness.object, schema_of(object));
}

Value shown_by_either(const Value& first, const Value& second) {
  if (is_public_map(first) && is_public_map(second)) {
    return rewrite_entries(
        first, [&](std::string_view key, const Value& child) { return shown_by_either(child, second[key]); });
  }
  if (is_public_list(first) && is_public_list(second)) {
    return rewrite_items(
        first, [&](std::size_t index, const Value& item) { return shown_by_either(item, second.list()[index]); });
  }
  return first.is_plain() || second.is_sensitive() ? first : second;
}

}  // namespace chartplan::manifest
