// Who owns a field of a live object, according to its managedFields.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/manifest/list_items.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// The name of a list's item in managedFields. It holds the real content of the item's keys, which must have no hole.
std::string element_of_item(const Value& item, KeyNames names);

// A place in the object, which must outlive it.
class Ownership {
 public:
  struct Claim {
    std::string_view manager;
    const Value* entry;  // of managedFields
    const Map* fields;

    // And not only something under it.
    bool owns_place() const { return fields->empty() || fields->contains("."); }
  };

  Ownership() = default;  // of nobody
  explicit Ownership(const Value& live);

  Ownership field(std::string_view name) const;
  Ownership item(const Value& live_item, KeyNames names) const;

  // One for each entry of managedFields that owns this place or something under it.
  const std::vector<Claim>& claims() const { return claims_; }

  // The managers that own this place or something under it, each once.
  std::vector<std::string_view> managers() const;
  bool is_only(std::string_view manager) const;

  // Whether some manager owns a part of it, which means that the server merges it part by part.
  bool is_divided() const;

  // For a list that is divided: the keys of one of its items, as a map, or nil if it is a set of scalars.
  Value first_item_key() const;

 private:
  Ownership child(std::string_view element) const;

  std::vector<Claim> claims_;
};

// How the server merges a list. For a custom resource, the way in which it is owned tells what its definition says.
class ListType {
 public:
  ListType(const Schema& schema, const Ownership& owners);

  bool is_merged() const { return is_merged_; }
  KeyNames names() const { return names_; }

 private:
  bool is_merged_;
  Value example_key_;  // holds the text of the names
  std::vector<std::string_view> names_;
};

}  // namespace chartplan::manifest
