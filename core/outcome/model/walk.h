// Visiting each part of an object with its type.
#pragma once

#include "core/base/budget.h"
#include "core/manifest/schema.h"
#include "core/outcome/objects.h"

namespace chartplan::outcome {

// Calls visit(place, schema) from the top down, and goes into a place only if that gives true and its type is known.
template <typename Visit>
void walk(const Place& place, const manifest::Schema& schema, const Visit& visit) {
  const Nesting nesting;
  if (!visit(place, schema)) return;
  if (schema.shape == manifest::Schema::Shape::list) {
    for (const Place& item : place.items()) walk(item, schema.item(), visit);
  } else if (schema.shape == manifest::Schema::Shape::map) {
    for (const auto& entry : entries_of(place.value))
      walk(place.of_entry(entry), schema.field(entry.key.string()), visit);
  }
}

}  // namespace chartplan::outcome
