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

Place::Place(Value child, const Place& parent, Value step)
    : value(std::move(child)), trail_(parent.trail_.then(std::move(step))) {}

Place Place::operator[](std::string_view key) const { return {manifest::field_of(value, key), *this, key}; }

Place Place::of_entry(const Value::Entry& entry) const { return {entry.value, *this, entry.key}; }

Place Place::item(std::size_t index) const {
  return {value.items()[index], *this, Value::of_int(static_cast<std::int64_t>(index))};
}

std::vector<Place> Place::items() const {
  std::vector<Place> places;
  places.reserve(value.items().size());
  while (places.size() < value.items().size()) places.push_back(item(places.size()));
  return places;
}

std::string Place::field() const {
  std::string field;
  for (const Value& step : trail_.steps()) {
    if (step.is_int()) {
      append(field, '[', step.integer(), ']');
    } else {
      append(field, field.empty() ? "" : ".", step.string());
    }
  }
  return field;
}

std::string sentence_of(const release::Cause& cause) {
  return cause.field.empty() ? cause.message : concat(cause.field, ": ", cause.message);
}

}  // namespace chartplan::outcome
