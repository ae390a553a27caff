// From the name that a verdict gives a field to a path that is safe to show.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "core/manifest/path.h"
#include "core/manifest/schema.h"
#include "core/value/value.h"

namespace chartplan::outcome {

class FieldPaths {
 public:
  explicit FieldPaths(Value object) : object_(std::move(object)) {}

  // Takes the field of a cause or of a conflict. The path goes as far as the object has that field and may be shown: it
  // ends at a collection that is sensitive or unknown.
  manifest::Path to(std::string_view field);

 private:
  struct Descent;
  using ItemsByKey = std::multimap<std::string, std::size_t, std::less<>>;  // by its JSON, or "" if they lack it

  std::optional<Descent> descend(std::string_view field, const Value& value, const manifest::Schema& schema);
  std::optional<Descent> descend_to_item(std::string_view field, const List& items, const manifest::Schema& schema);
  static std::optional<Descent> descend_to_entry(std::string_view field, const Map& map,
                                                 const manifest::Schema& schema);
  std::set<std::size_t> candidates(std::string_view field, const List& items);

  Value object_;
  std::map<std::pair<const List*, std::string>, ItemsByKey> lists_;  // with the name of the key
};

inline manifest::Path path_to(std::string_view field, const Value& object) { return FieldPaths(object).to(field); }

}  // namespace chartplan::outcome
