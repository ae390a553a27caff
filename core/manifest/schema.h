// What is known of a field's type: enough to compare objects, and to merge and store them as the API server does.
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

  // What the server's decoder takes.
  enum class Shape : std::uint8_t { any, string, integer, boolean, integer_or_string, list, map };

  enum class Merge : std::uint8_t {
    replace,      // an apply replaces the list whole, and its order counts
    by_key,       // an apply merges it item by item, and its order means nothing
    in_order,     // the same, but its order counts
    environment,  // the same, but its order counts only if a value refers to another as $(NAME)
  };

  // How a strategic merge patch treats a map, or a list that an apply merges.
  enum class Patch : std::uint8_t {
    merge,
    retain_keys,  // it also removes every field that the manifest lacks
    replace,
  };

  struct Field {
    enum class Zero : std::uint8_t {
      omitted,  // it is the same as none. A structure is always there, if only as {}.
      kept,     // it differs from none
      implied,  // none is stored as zero
    };

    std::string_view name;
    const Schema* schema;
    Zero zero = Zero::omitted;
    std::string_view fallback;  // what the server puts in place of none, if that never depends on other fields
  };

  std::string_view name;  // in built_in_types.cpp
  Type type = Type::built_in;
  Shape shape = Shape::any;
  std::span<const Field> fields;
  bool is_closed = false;  // it has no other fields
  // The fields of which the server takes only one at a time, with spaces between them.
  std::string_view alternatives;
  const Schema* element = nullptr;  // the items of a list, or the values of a dictionary

  bool is_atomic = false;  // an apply replaces this map whole
  Patch patch = Patch::merge;
  Merge merge = Merge::replace;
  // The fields that tell a list's items apart; with none, the item itself does. In a list that is replaced whole they
  // only help to line up the two sides of a diff. A strategic merge patch goes by the first alone.
  std::array<std::string_view, 2> keys = {"name"};

  const Field* find(std::string_view field_name) const;
  const Schema& field(std::string_view field_name) const;
  const Schema& item() const;

  bool is_alternative(std::string_view field_name) const;
  bool is_custom() const { return type == Type::custom; }
  bool is_merged() const { return merge != Merge::replace; }
  std::span<const std::string_view> key_names() const;
};

}  // namespace chartplan::manifest
