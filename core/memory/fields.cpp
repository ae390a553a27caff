#include "core/memory/fields.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/value/pointer.h"

namespace chartplan::memory {
namespace {

void add_fields(const Value& value, std::string& field, FlatMap<std::string, std::vector<Value>>& fields) {
  const Nesting nesting;
  fields[field].push_back(value);
  const auto add_child = [&](std::string_view step, const Value& child) {
    const std::size_t size = field.size();
    append_to_pointer(field, step);
    add_fields(child, field, fields);
    field.resize(size);
  };
  for (const Value& item : value.items()) add_child(step_to(item), item);
  if (!value.is_map()) return;
  for (const auto& [key, child] : value.map()) add_child(key.string(), child);
}

bool any_text_of(const Value& field, const Value& drawn, const auto& fits) {
  const std::string text = manifest::reveal_scalar(field).value_or("");
  const std::string decoded = from_base64(text).value_or("");
  const auto is_there = [&](const Value& part) {
    const std::string_view own = trim_space(part.string_or());
    return !own.empty() && (fits(trim_space(text), own) || fits(trim_space(decoded), own));
  };
  return is_there(drawn) || is_there(drawn["Cert"]) || is_there(drawn["Key"]);
}

}  // namespace

Fields::Fields(const manifest::Objects& objects) {
  for (const auto* role : {&objects.manifests, &objects.hooks}) {
    for (const manifest::Object& object : *role)
      objects_.emplace(std::pair(role == &objects.hooks, landing_key(object.identity)), Entry{&object.value});
  }
}

void Fields::list_stored_objects() const {
  const manifest::StoredObjects& objects = *std::exchange(unlisted_, nullptr);
  for (const auto* role : {&objects.manifests, &objects.hooks}) {
    for (const manifest::StoredObject& object : *role)
      objects_.emplace(std::pair(role == &objects.hooks, object.key()), Entry{&object.reveal()});
  }
}

const Fields::Entry* Fields::entry_at(const Place& place) const {
  if (unlisted_ != nullptr) list_stored_objects();
  if (const auto found = objects_.find({place.in_hook, place.object}); found != objects_.end()) return &found->second;
  if (!has_open_name(place.object)) return nullptr;
  const Entry* only = nullptr;
  const manifest::ObjectKey first{place.object.group, place.object.kind};
  for (auto it = objects_.lower_bound({place.in_hook, first});
       it != objects_.end() && it->first.second.kind == first.kind; ++it) {
    spend_steps();
    if (it->first.first != place.in_hook || !may_name(place.object, it->first.second)) continue;
    if (std::exchange(only, &it->second) != nullptr) return nullptr;
  }
  return only;
}

std::span<const Value> Fields::at(const Place& place) const {
  const Entry* entry = entry_at(place);
  if (entry == nullptr || place.field.empty()) return {};
  if (std::string root; !entry->fields) add_fields(reveal(*entry->object), root, entry->fields.emplace());
  const std::vector<Value>* found = entry->fields->find(place.field);
  return found != nullptr ? std::span(*found) : std::span<const Value>();
}

Value Fields::object_at(const Place& place) const {
  const Entry* entry = entry_at(place);
  return entry != nullptr ? reveal(*entry->object) : Value();
}

bool is_just(const Value& field, const Value& drawn) { return any_text_of(field, drawn, std::equal_to<>()); }

bool holds(const Value& field, const Value& drawn) {
  return any_text_of(field, drawn, [](std::string_view text, std::string_view part) { return contains(text, part); });
}

}  // namespace chartplan::memory
