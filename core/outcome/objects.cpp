#include "core/outcome/objects.h"

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/value/text.h"

namespace chartplan::outcome {

std::optional<std::string> text_of(const Value& value) { return value.is_nil() ? "" : manifest::reveal_scalar(value); }

bool is_set(const Value& value) {
  if (value.kind() == Kind::marked) return !value.marked().reveal().bytes.empty();
  return !value.is_nil() && !value.is_unknown() && !(value.is_string() && value.string().empty());
}

std::span<const Value::Entry> entries_of(const Value& map) {
  if (!map.is_map()) return {};
  return {map.map().begin(), map.map().size()};
}

Value editable(const Value& map) { return map.is_map() ? Value(make<Map>(map.map())) : Value::of_map(); }

void put(const Value& map, std::string_view key, const Value& value) {
  if (value.is_nil()) {
    map.map().erase(key);
  } else {
    map.map().set(key, value);
  }
}

Value with_metadata(const Value& object, std::string_view key, const Value& value) {
  if (!object.is_map() || !(object["metadata"].is_map() || object["metadata"].is_nil())) return object;
  const Value metadata = editable(object["metadata"]);
  put(metadata, key, value);
  return manifest::with_entry(object, "metadata", metadata);
}

Place Place::operator[](std::string_view key) const {
  return {manifest::field_of(value, key), field.empty() ? std::string(key) : concat(field, '.', key)};
}

std::vector<Place> Place::items() const {
  std::vector<Place> places;
  for (const Value& item : value.items()) places.push_back({item, concat(field, '[', places.size(), ']')});
  return places;
}

std::string sentence_of(const release::Cause& cause) {
  return cause.field.empty() ? cause.message : concat(cause.field, ": ", cause.message);
}

}  // namespace chartplan::outcome
