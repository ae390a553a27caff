// docs/request.schema.json as the reader needs it. `./dev generate` writes its tables into schema_tables.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/strings.h"

namespace chartplan::capi::schema {

enum class Type : std::uint8_t { boolean, integer, string, strings, string_map, object, objects, any };

struct Object;

struct Property {
  std::string_view name;
  Type type = Type::any;
  std::string_view choices;  // with a bar between them
  std::string_view default_string;
  std::size_t default_integer = 0;
  std::size_t minimum = 0;
  std::size_t maximum = 0;
  const Object* members = nullptr;  // of an object, or of a list's objects
};

struct Object {
  std::string_view name;
  std::span<const Property> properties;

  // Null if it has none of that name.
  constexpr const Property* find(std::string_view wanted) const {
    for (const Property& property : properties) {
      if (property.name == wanted) return &property;
    }
    return nullptr;
  }
};

inline std::vector<std::string_view> choices_of(const Property& property) {
  return property.choices.empty() ? std::vector<std::string_view>() : split(property.choices, "|");
}

}  // namespace chartplan::capi::schema
