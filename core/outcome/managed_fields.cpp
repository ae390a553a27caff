#include "core/outcome/managed_fields.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/ownership.h"
#include "core/outcome/objects.h"

namespace chartplan::outcome {
namespace {

using manifest::Schema;

std::string_view name_of(Operation operation) { return operation == Operation::apply ? "Apply" : "Update"; }

Value owned_too(const Value& fields, const Value& whole = Value::of_map()) {
  if (!fields.map().empty()) fields.map().set(".", whole);
  return fields;
}

// `whole` is an empty map, which stands for each place that is owned as a whole.
Value fields_in(const Value& value, const Schema& schema, const Value& whole = Value::of_map()) {
  if (schema.is_atomic || !manifest::is_collection(value)) return whole;
  const Nesting nesting;
  std::vector<Value::Entry> fields;
  for (const auto& [key, child] : entries_of(value)) {
    const Schema& type = schema.field(key.string());
    if (type.is_merged() && child.is_list() && child.items().empty()) continue;
    fields.push_back({concat("f:", key.string()), fields_in(child, type, whole)});
  }
  for (const Value& item : schema.is_merged() ? value.items() : std::span<const Value>()) {
    if (!manifest::reveal_key(item, schema.key_names())) continue;
    fields.push_back({manifest::element_of_item(with_default_keys(item, schema), schema.key_names()),
                      owned_too(fields_in(item, schema.item(), whole), whole)});
  }
  return Value::of_map(std::move(fields));
}

Value united(const Value& a, const Value& b) {
  if (!a.is_map() || !b.is_map()) return a.is_map() ? a : b;
  const Nesting nesting;
  const Value both = editable(a);
  for (const auto& [element, fields] : b.map()) both.map().set(element.string(), united(a[element.string()], fields));
  return a.map().empty() || b.map().empty() ? owned_too(both) : both;
}

}  // namespace

std::string manager_of_release(std::span<const Value> live) {
  std::map<std::string_view, int> counts;
  for (const Value& object : live) {
    const auto owners =
        manifest::Ownership(object).field("metadata").field("annotations").field("meta.helm.sh/release-name");
    for (const std::string_view manager : owners.managers()) {
      // People set the annotation by hand to have Helm adopt an object.
      if (!manager.starts_with("kubectl") && manager != "before-first-apply") ++counts[manager];
    }
  }
  const auto most = std::ranges::max_element(
      counts, {}, [](const auto& count) { return std::pair(count.second, count.first == "helm"); });
  return std::string(most == counts.end() ? "helm" : most->first);
}

bool is_entry_of(const Value& entry, std::string_view manager, Operation operation) {
  return entry["manager"].string_or() == manager && entry["operation"].string_or() == name_of(operation) &&
         entry["subresource"].string_or().empty();
}

Value entry_owning(const Value& object, std::string_view manager, Operation operation) {
  Value written = editable(object);
  for (const std::string_view key : {"apiVersion", "kind", "status"}) put(written, key, {});
  for (const std::string_view key :
       {"name", "namespace", "uid", "resourceVersion", "generation", "creationTimestamp"}) {
    written = with_metadata(written, key, {});
  }
  return Value::of_map({{"manager", manager},
                        {"operation", name_of(operation)},
                        {"apiVersion", object["apiVersion"]},
                        {"fieldsType", "FieldsV1"},
                        {"fieldsV1", fields_in(written, manifest::schema_of(object))}});
}

std::optional<Value> migrated_entries(const Value& live, std::string_view manager) {
  const std::span<const Value> before = live["metadata"]["managedFields"].items();
  const auto is_update = [&](const Value& entry) { return is_entry_of(entry, manager, Operation::update); };
  const auto is_apply = [&](const Value& entry) { return is_entry_of(entry, manager, Operation::apply); };
  if (std::ranges::none_of(before, is_update)) return std::nullopt;

  std::vector<Value> entries(before.begin(), before.end());
  auto heir = std::ranges::find_if(entries, is_apply);
  if (heir == entries.end()) heir = std::ranges::find_if(entries, is_update);
  *heir = manifest::with_entry(*heir, "operation", name_of(Operation::apply));
  // What it owned under another version of the API is given up.
  for (const Value& entry : entries) {
    if (is_update(entry) && entry["apiVersion"].string_or() == (*heir)["apiVersion"].string_or()) {
      put(*heir, "fieldsV1", united((*heir)["fieldsV1"], entry["fieldsV1"]));
    }
  }
  std::erase_if(entries, is_update);
  return Value::of_list(std::move(entries));
}

Value with_default_keys(const Value& item, const Schema& list) {
  Value keyed = item;
  for (const std::string_view name : list.key_names()) {
    const Schema::Field* field = list.item().find(name);
    if (field == nullptr || !item.is_map() || has_entry(item, name)) continue;
    const bool is_number = field->schema->shape == Schema::Shape::integer;
    keyed = manifest::with_entry(keyed, name, is_number ? Value::of_int64(0) : Value(field->fallback));
  }
  return keyed;
}

}  // namespace chartplan::outcome
