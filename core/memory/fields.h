// Finds what a release's objects hold in a place. Everything that it gives is revealed: it is for comparing.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/flat_map.h"
#include "core/manifest/stored_object.h"
#include "core/memory/landing.h"

namespace chartplan::memory {

// The objects must outlive it.
class Fields {
 public:
  Fields() = default;  // of no objects
  explicit Fields(const manifest::Objects& objects);
  explicit Fields(const manifest::StoredObjects& objects) : unlisted_(&objects) {}

  // Several if they are in the items of a list that nothing names.
  std::span<const Value> at(const Place& place) const;
  bool has(const Place& place) const { return !at(place).empty(); }

  // Nil if there is none. A name with a generated part finds the one object that fits it.
  Value object_at(const Place& place) const;

 private:
  struct Entry {
    const Value* object;
    mutable std::optional<FlatMap<std::string, std::vector<Value>>> fields = {};  // set when it is first asked
  };
  const Entry* entry_at(const Place& place) const;
  void list_stored_objects() const;

  // Stored objects are listed at the first question, since most charts draw nothing.
  mutable const manifest::StoredObjects* unlisted_ = nullptr;
  mutable std::map<std::pair<bool, manifest::ObjectKey>, Entry> objects_;  // hooks last
};

// Whether a field is one of the texts of a generated value, as it is or in base64; and whether it has one in it.
bool is_just(const Value& field, const Value& drawn);
bool holds(const Value& field, const Value& drawn);

}  // namespace chartplan::memory
