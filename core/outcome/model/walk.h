// Visiting each part of an object with its type.
#pragma once

#include "core/base/budget.h"
#include "core/manifest/schema.h"
#include "core/outcome/objects.h"

namespace chartplan::outcome {

inline bool minds_no_scalar(const Value& /*scalar*/, const manifest::Schema& /*schema*/) { return false; }

// Calls visit(place, schema) from the top down, and goes into a place only if that gives true and its type is known.
// Most fields hold a scalar, and a Place is made for one of those only if minds(value, schema).
template <typename Visit, typename Minds = decltype(minds_no_scalar)>
void walk(const Place& place, const manifest::Schema& schema, const Visit& visit,
          const Minds& minds = minds_no_scalar) {
  const Nesting nesting;
  if (!visit(place, schema)) return;
  if (schema.shape == manifest::Schema::Shape::list) {
    for (std::size_t index = 0; index < place.value.items().size(); ++index)
      walk(place.item(index), schema.item(), visit, minds);
  } else if (schema.shape == manifest::Schema::Shape::map) {
    for (const auto& entry : entries_of(place.value)) {
      const manifest::Schema& type = schema.field(entry.key.string());
      if (entry.value.is_map() || entry.value.is_list() || minds(entry.value, type))
        walk(place.of_entry(entry), type, visit, minds);
    }
  }
}

}  // namespace chartplan::outcome
