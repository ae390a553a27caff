#include "core/manifest/old_secrets.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/delta.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"
#include "core/value/pointer.h"
#include "core/value/rewrite.h"
#include "core/value/text.h"

namespace chartplan::manifest {
namespace {

// The shown text is not always a part of the real one, since YAML or JSON in it may be folded and quoted otherwise.
Value record_of(const Value& secret) {
  if (secret.is_sensitive() || secret.kind() != Kind::marked) return {};
  const Text shown = shown_text(secret);
  std::vector<Value> masks;
  masks.reserve(shown.gaps.size());
  for (const Text::Gap& gap : shown.gaps) masks.push_back(Value::of_int(static_cast<std::int64_t>(gap.at)));
  return Value::of_map(
      {{"shown", make_delta(shown.bytes, reveal_text(secret).bytes)}, {"masks", Value::of_list(std::move(masks))}});
}

// Format 1.0 lists the public pieces themselves.
Text between_pieces(std::span<const Value> pieces) {
  Text shown;
  for (const Value& piece : pieces) {
    if (&piece != pieces.data()) shown.append_mask();
    shown.bytes += piece.string_or();
  }
  return shown;
}

// It has no mask if the record is not of this text.
Text recorded_text(const Value& record, std::string_view real) {
  if (record.is_list()) return between_pieces(record.items());
  auto bytes = record.is_map() ? apply_delta(record["shown"], real) : std::nullopt;
  if (!bytes) return {};
  Text shown{.bytes = std::move(*bytes)};
  double least = 0;
  for (const Value& at : record["masks"].items()) {
    if (!at.is_number() || at.number() < least || at.number() > static_cast<double>(shown.bytes.size())) return {};
    least = at.number();
    shown.gaps.push_back({static_cast<std::size_t>(least), nullptr});
  }
  return shown;
}

Value mark_as_recorded(const Value& value, const Value& record) {
  if (!value.is_string() || value.is_sensitive()) return value.with_sensitive();
  Text shown = recorded_text(record, value.string());
  return shown.gaps.empty() ? value.with_sensitive() : make_string(reveal_text(value), std::move(shown));
}

class RecordedMarker {
 public:
  explicit RecordedMarker(const Map& record) : record_(record) {}

  Value apply(const Value& value) {
    if (const Value* record = record_.find(pointer_)) {
      ++found_;
      return mark_as_recorded(value, *record);
    }
    if (is_public_map(value)) {
      return rewrite_entries(value, [&](std::string_view key, const Value& child) { return apply_at(key, child); });
    }
    if (!is_public_list(value)) return value;
    return rewrite_items(value, [&](std::size_t at, const Value& item) { return apply_at(std::to_string(at), item); });
  }

  bool found_all() const { return found_ == record_.size(); }

 private:
  Value apply_at(std::string_view part, const Value& child) {
    const std::size_t size = pointer_.size();
    append_to_pointer(pointer_, part);
    Value masked = apply(child);
    pointer_.resize(size);
    return masked;
  }

  const Map& record_;
  std::string pointer_;
  std::size_t found_ = 0;
};

// Whether two arguments set the same option, as in --level=1 and --level=2.
bool sets_same_option(const Value& a, const Value& b) {
  const std::size_t equals = public_string(b).find('=');
  return equals != std::string_view::npos && public_string(a).starts_with(b.string().substr(0, equals + 1));
}

// Masks an old value by what stands in its place on the new side.
class NextSideMarker {
 public:
  explicit NextSideMarker(bool has_record, const Suspects* suspects = nullptr)
      : has_record_(has_record), suspects_(suspects) {}

  // `next` is null if the field is gone.
  Value apply(const Value& old, const Value* next, const Schema& schema) const {
    if (!old.is_plain()) return old;
    if (next == nullptr) return has_record_ ? old : mark_sensitive(old);
    const bool next_is_secret = has_secrets(*next);
    if (!next_is_secret && (has_record_ || same_content(old, *next))) return old;
    if (old.is_map() && is_public_map(*next)) {
      return rewrite_entries(old, [&](std::string_view key, const Value& child) {
        return apply(child, next->map().find(key), schema.field(key));
      });
    }
    if (old.is_list() && is_public_list(*next)) return apply_to_items(old, *next, schema);
    // The keys and the length of a collection that is sensitive as a whole are secret too.
    if (next_is_secret && is_collection(*next) && next->is_sensitive()) return old.with_sensitive();
    return next_is_secret || is_collection(old) || is_collection(*next) || is_suspect(old) ? mark_sensitive(old) : old;
  }

 private:
  bool is_suspect(const Value& scalar) const {
    if (suspects_ == nullptr) return false;
    const std::string text = reveal_scalar(scalar).value_or("");
    return suspects_->all || std::ranges::any_of(suspects_->texts, [&](const auto& it) { return contains(text, it); });
  }

  Value apply_to_items(const Value& old, const Value& next, const Schema& schema) const {
    const KeyNames names = schema.key_names();
    std::vector<const Value*> partners(old.items().size());
    for (const Pair& pair : match_items(old.items(), next.items(), schema)) {
      if (pair.is_match()) partners[pair.before] = &next.items()[pair.after];
    }
    const bool has_secret = has_secrets(next);
    const bool keys_are_public =
        std::ranges::all_of(next.items(), [&](auto& item) { return public_key(item, names).has_value(); });
    return rewrite_items(old, [&](std::size_t index, const Value& item) {
      const Value* partner = partners[index];
      if (has_record_ && has_secrets(item)) return apply(item, partner, schema.item());
      if (partner != nullptr && is_same_field(item, *partner, names, has_secret)) {
        return apply(item, partner, schema.item());
      }
      if (!keys_are_public || !item.is_map()) return mark_sensitive(item);
      return has_record_ ? item : mark_all_but_keys(item, names);
    });
  }

  // Items that only their position pairs may be different things, so the new one does not vouch for the old.
  static bool is_same_field(const Value& item, const Value& partner, KeyNames names, bool list_has_secret) {
    if (const auto key = public_key(partner, names)) return key == public_key(item, names);
    if (has_secrets(partner)) return false;
    if (same_content(item, partner)) return true;
    return item.is_map() ? !list_has_secret : sets_same_option(item, partner);
  }

  bool has_record_;
  const Suspects* suspects_;
};

// Whoever may read a plan may know which object it speaks of.
Value identity_fields(const Value& object) {
  const auto pick = [](const Value& map, std::string_view a, std::string_view b) {
    return Value::of_map({{a, map[a]}, {b, map[b]}});
  };
  return with_entry(pick(object, "apiVersion", "kind"), "metadata", pick(object["metadata"], "name", "namespace"));
}

}  // namespace

Value record_secrets(const Value& object) {
  std::vector<Value::Entry> entries;
  for (const MarkedField& field : marked_fields(object)) {
    // A null is not in the canonical form of the stored text.
    if (field.marks.secrets && !field.value.is_nil()) entries.push_back({field.pointer, record_of(field.value)});
  }
  return Value::of_map(std::move(entries));
}

Value mark_recorded(const Value& object, const Value& record, const Value& next) {
  Value masked = object;
  if (record.is_map() && !record.map().empty()) {
    RecordedMarker masks(record.map());
    masked = masks.apply(object);
    // The record is then of some other text, so neither its pointers nor its pieces can be trusted.
    if (!masks.found_all()) return mark_unrecorded(object, next);
  }
  return NextSideMarker(true).apply(masked, &next, schema_of(object));
}

Value mark_unrecorded(const Value& object, const Value& next, const Suspects* suspects) {
  const Value reference = next.is_plain() && next.is_nil() ? identity_fields(object) : next;
  return NextSideMarker(false, suspects).apply(object, &reference, schema_of(object));
}

Value mark_all_but_keys(const Value& item, std::span<const std::string_view> names) {
  if (!is_public_map(item)) return mark_sensitive(item);
  return rewrite_entries(item, [&](std::string_view key, const Value& child) {
    return std::ranges::find(names, key) != names.end() ? child : mark_sensitive(child);
  });
}

}  // namespace chartplan::manifest
