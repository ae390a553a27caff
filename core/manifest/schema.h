// The little that comparing objects needs to know of a field's type.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace chartplan::manifest {

struct Schema {
  enum class Type : std::uint8_t {
    built_in,    // a field of a built-in kind, with nothing more to say of it
    custom,      // in the body of a custom resource, which the server stores as it comes
    undeclared,  // not a field of its built-in type, so the server drops it
    quantity,
    bytes,       // in base64
    dictionary,  // a map whose keys are the user's, such as labels
    text,        // a string in a dictionary
  };

  enum class Merge : std::uint8_t {
    replace,      // an apply replaces the list whole, and its order counts
    by_key,       // an apply merges it item by item, and its order means nothing
    in_order,     // the same, but its order counts
    environment,  // the same, but its order counts only if a value refers to another as $(NAME)
  };

  struct Field {
    std::string_view name;
    const Schema* schema;
  };

  Type type = Type::built_in;
  std::span<const Field> fields;
  // If not empty, the names of all the other fields that the type has, with spaces between them.
  std::string_view other_names;
  // The fields of which the server takes only one at a time, with spaces between them.
  std::string_view alternatives;
  const Schema* element = nullptr;  // the items of a list, or the values of a dictionary

  Merge merge = Merge::replace;
  // The fields that tell a list's items apart; with none, the item itself does. In a list that is replaced whole they
  // only help to line up the two sides of a diff.
  std::array<std::string_view, 2> keys = {"name"};

  const Schema& field(std::string_view name) const;
  const Schema& item() const;

  bool is_alternative(std::string_view name) const;
  bool is_custom() const { return type == Type::custom; }
  bool is_merged() const { return merge != Merge::replace; }
  std::span<const std::string_view> key_names() const;
};

}  // namespace chartplan::manifest
