#include "core/outcome/marks.h"

#include <algorithm>

#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"
#include "core/outcome/objects.h"
#include "core/value/marks.h"

namespace chartplan::outcome {
namespace {

using manifest::is_collection;
using manifest::Schema;

Value spread_marks(const Value& value, bool is_in_secret) {
  if (!is_collection(value)) return is_in_secret ? mark_sensitive(value) : value;
  const bool is_secret = is_in_secret || value.is_sensitive();
  const auto spread = [&](auto /*place*/, const Value& child) { return spread_marks(child, is_secret); };
  const Value open = value.with_sensitive(false);
  return open.is_map() ? manifest::rewrite_entries(open, spread) : manifest::rewrite_items(open, spread);
}

Value wholly_marked(const Value& value) { return value.is_unknown() ? mark_sensitive(value) : value.with_sensitive(); }

bool hides_its_shape(const Value& value) {
  return value.is_sensitive() || (value.is_map() && value.map().has_secret_keys());
}

// The server keeps these two the same.
const Value& source_of(const Value& map, std::string_view key) {
  if (!map[key].is_nil()) return map[key];
  if (key == "serviceAccount") return map["serviceAccountName"];
  return key == "serviceAccountName" ? map["serviceAccount"] : map[key];
}

Value copy_marks(const Value& value, const Value& rendered, const Value& old, const Schema& schema);

Value copy_item_marks(const Value& list, const Value& rendered, const Value& old, const Schema& schema) {
  if (schema.is_merged()) {
    const manifest::KeyedItems new_items(rendered.items(), schema.key_names());
    const manifest::KeyedItems old_items(old.items(), schema.key_names());
    const auto has_twin = [&](const Value& item) { return new_items.is_overridden(item); };
    if (has_secrets(rendered) && std::ranges::any_of(rendered.items(), has_twin)) return mark_sensitive(list);
    return manifest::rewrite_items(list, [&](std::size_t, const Value& item) {
      return copy_marks(item, new_items.like(item), old_items.like(item), schema.item());
    });
  }
  const Value& source = rendered.is_nil() ? old : rendered;
  if (!has_secrets(source)) return list;
  // Nothing says which item of a custom resource's list is which, unless the list is just as it was sent.
  const bool lines_up =
      schema.is_custom() ? manifest::same_content(list, source) : list.items().size() == source.items().size();
  if (!lines_up) return mark_sensitive(list);
  return manifest::rewrite_items(list, [&](std::size_t index, const Value& item) {
    return copy_marks(item, source.items()[index], {}, schema.item());
  });
}

// The old manifest speaks for what is left over from it.
Value copy_marks(const Value& value, const Value& rendered, const Value& old, const Schema& schema) {
  if (value.is_nil() || (!has_secrets(rendered) && !has_secrets(old))) return value;
  const Value& source = rendered.is_nil() ? old : rendered;
  if (!is_collection(value) || value.kind() != source.kind()) {
    if (!has_secrets(source) || has_secrets(value)) return value;
    return manifest::same_content(value, source) ? source : wholly_marked(value);
  }
  if (hides_its_shape(source)) return value.with_sensitive();
  if (hides_its_shape(old) && (value.is_map() || schema.is_merged())) return value.with_sensitive();
  if (value.is_list()) return copy_item_marks(value, rendered, old, schema);
  return manifest::rewrite_entries(value, [&](std::string_view key, const Value& child) {
    return copy_marks(child, source_of(rendered, key), source_of(old, key), schema.field(key));
  });
}

}  // namespace

Value marked_leaf_by_leaf(const Value& object) {
  Value spread = spread_marks(object, false);
  for (const std::string_view key : {"apiVersion", "kind"}) {
    if (has_secrets(spread[key])) spread = manifest::with_entry(spread, key, reveal(spread[key]));
  }
  return spread;
}

Value marked_like(const Target& target, const Value& object) {
  Value marked =
      copy_marks(with_metadata(object, "managedFields", {}), target.rendered, target.old, manifest::schema_of(object));
  const bool is_secret = text_of(object["kind"]) == "Secret" && text_of(object["apiVersion"]) == "v1";
  if (!is_secret || !manifest::is_public_map(marked) || marked["data"].is_nil()) return marked;
  const bool has_secret_keys =
      hides_its_shape(target.rendered["stringData"]) || hides_its_shape(target.old["stringData"]);
  return manifest::with_entry(marked, "data",
                              has_secret_keys ? wholly_marked(marked["data"]) : mark_sensitive(marked["data"]));
}

}  // namespace chartplan::outcome
