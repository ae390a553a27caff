#include "core/manifest/canonical.h"

#include <algorithm>
#include <array>

#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/identity.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"
#include "core/manifest/quantity.h"
#include "core/value/marks.h"
#include "core/value/rewrite.h"

namespace chartplan::manifest {
namespace {

void collect_objects(const Value& document, std::vector<Value>& objects) {
  if (document.is_plain() && document.is_nil()) return;
  if (document.is_plain() && !document.is_map()) {
    throw Error(ErrorCode::manifest,
                "a document is not a Kubernetes object: it must be a map with apiVersion and kind");
  }
  if (is_public_map(document) && document.map().empty()) return;
  const Value kind = field_of(document, "kind");
  const Value items = field_of(document, "items");
  const bool lists_nothing = public_string(kind) == "List" && items.is_plain() && items.is_nil();
  // Helm applies the items whatever is secret, so a plan has to tell how many there are.
  if (lists_nothing || (reveal_string(kind).ends_with("List") && items.is_list())) {
    const Nesting nesting;
    for (const Value& item : items.revealed().items())
      collect_objects(item.sensitive_if(items.is_sensitive()), objects);
    return;
  }
  for (const std::string_view name : {"apiVersion", "kind"}) {
    if (const Value part = field_of(document, name); part.is_plain() && part.string_or().empty()) {
      throw Error(ErrorCode::manifest, concat("a document is not a Kubernetes object: it has no ", name),
                  {.object = std::string(trim_space(describe(identity_of(document))))});
    }
  }
  objects.push_back(document);
}

Value respell_quantity(const Value& value) {
  const auto quantity = Quantity::parse(reveal_scalar(value).value_or(""));
  return quantity ? quantity->text() : value;
}

Value normalize(const Value& value, const Schema& schema) {
  // Once a quantity is whole, it is spelled anew, and the text around a hole does not last.
  if (schema.type == Schema::Type::quantity && value.kind() == Kind::marked && has_holes(value))
    return derive_unknown("quantity", {&value, 1});
  if (!value.is_plain() || (schema.is_custom() && schema.fields.empty())) return value;
  if (value.is_list()) {
    return rewrite_items(value, [&](std::size_t, const Value& item) { return normalize(item, schema.item()); });
  }
  if (!value.is_map()) return schema.type == Schema::Type::quantity ? respell_quantity(value) : value;
  return rewrite_entries(value, [&](std::string_view key, const Value& child) -> std::optional<Value> {
    const Schema& field = schema.field(key);
    if (child.is_plain() && child.is_nil() && !field.is_custom()) return std::nullopt;
    return normalize(child, field);
  });
}

bool is_cluster_scoped(const Value& object, const Scopes& scopes) {
  const Value& api_version = object["apiVersion"];
  if (api_version.is_plain()) {
    return !scopes.is_namespaced(group_of(api_version.string_or()), public_string(object["kind"])).value_or(true);
  }
  const BuiltInKind* built_in = built_in_kind_of(object);
  return built_in != nullptr && !built_in->is_namespaced;
}

Value effective_namespace(const Value& given, const Value& fallback) {
  if (given.is_nil() || reveal_scalar(given) == "") return given.is_plain() ? fallback : fallback.with_sensitive();
  return given;
}

Value with_namespace(const Value& object, const Value& default_namespace, const Scopes& scopes) {
  const Value metadata =
      object["metadata"].is_plain() && object["metadata"].is_nil() ? Value::of_map() : object["metadata"];
  if (!metadata.is_map()) return object;
  if (has_holes(object["kind"])) {  // whether it has a namespace at all depends on that
    const Value perhaps = derive_unknown("namespace", std::array{object["kind"], metadata.child("namespace")});
    return with_entry(object, "metadata", with_entry(metadata, "namespace", perhaps));
  }
  const Value placed =
      is_cluster_scoped(object, scopes)
          ? without_entry(metadata, "namespace")
          : with_entry(metadata, "namespace", effective_namespace(metadata.child("namespace"), default_namespace));
  return with_entry(object, "metadata", placed);
}

// What a Secret stores for an entry of stringData, in place of `stored`.
Value encode_entry(const Value& text, const Value& stored) {
  if (has_holes(text)) return derive_unknown("stringData", std::array{text, stored});
  if (text.is_nil() && !stored.is_nil()) return stored;
  const auto bytes = reveal_scalar(text);
  return (bytes ? Value(to_base64(*bytes)) : text).with_sensitive();
}

Value fold_string_data(const Value& secret) {
  const Value& texts = secret["stringData"];
  if (texts.is_plain() && !texts.is_map()) return secret;
  const Value& data = secret["data"];
  Value folded;
  if (texts.is_unknown() || data.is_unknown() || (!texts.is_map() && has_holes(texts))) {
    folded = derive_unknown("stringData", std::array{texts, data});
  } else {
    std::vector<Value::Entry> entries;
    // What comes of these is marked again below.
    if (data.is_map()) entries.assign(data.revealed().map().begin(), data.revealed().map().end());
    if (texts.is_map()) {
      for (const auto& [key, text] : texts.revealed().map())
        entries.push_back({key, encode_entry(text, data.revealed()[key.string()])});
    }
    folded = Value::of_map(std::move(entries)).sensitive_if(!texts.is_plain() || !data.is_plain());
  }
  return with_entry(without_entry(secret, "stringData"), "data", folded);
}

Value mark_secret_data(const Value& object) {
  return rewrite_entries(object, [](std::string_view key, const Value& child) {
    return key == "data" || key == "stringData" ? mark_sensitive(child) : child;
  });
}

Value without_last_applied(const Value& object) {
  constexpr std::string_view last_applied = "kubectl.kubernetes.io/last-applied-configuration";
  const Value& metadata = object["metadata"];
  const Value annotations = metadata.child("annotations");
  if (!is_public_map(metadata) || !is_public_map(annotations) || !annotations.map().contains(last_applied))
    return object;
  return with_entry(object, "metadata", with_entry(metadata, "annotations", without_entry(annotations, last_applied)));
}

// A kind that cannot be seen may be Secret too.
Value protect_secret(const Value& object) {
  if (!object["kind"].is_plain()) return mark_secret_data(object);
  if (built_in_kind_of(object) != find_built_in("", "Secret")) return object;
  return mark_secret_data(fold_string_data(without_last_applied(object)));
}

Value sort_lists(const Value& value, const Schema& schema) {
  if (is_public_map(value)) {
    return rewrite_entries(value, [&](auto key, const Value& child) { return sort_lists(child, schema.field(key)); });
  }
  if (!is_public_list(value)) return value;
  Value list = rewrite_items(value, [&](std::size_t, const Value& item) { return sort_lists(item, schema.item()); });
  if (order_counts(list.items(), schema)) return list;
  std::vector<std::pair<std::string, Value>> keyed;
  for (const Value& item : list.items()) {
    auto key = public_key(item, schema.key_names());
    if (!key) return list;
    keyed.emplace_back(std::move(*key), item);
  }
  std::ranges::stable_sort(keyed, {}, &std::pair<std::string, Value>::first);
  return rewrite_items(list, [&](std::size_t index, const Value&) { return keyed[index].second; });
}

}  // namespace

std::vector<Value> objects_in(const Value& document) {
  std::vector<Value> objects;
  collect_objects(document, objects);
  return objects;
}

Value canonical(const Value& object, const Value& default_namespace, const Scopes& scopes) {
  if (!object.is_map()) return object;
  if (object.is_sensitive()) return canonical(object.revealed().value(), default_namespace, scopes).with_sensitive();
  return protect_secret(with_namespace(normalize(object, schema_of(object)), default_namespace, scopes));
}

Value canonical_live(const Value& object) {
  if (!is_public_map(object)) return object;
  return protect_secret(without_last_applied(normalize(object, schema_of(object))));
}

Value sort_merged_lists(const Value& object) { return sort_lists(object, schema_of(object)); }

}  // namespace chartplan::manifest
