// Places inside an object: as steps for people and ignore rules, and as JSON Pointers (RFC 6901) for programs.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// Into a map by key, or into a list by index. Everything in it is safe to show.
struct Step {
  std::string key;                   // for a list item, the field that names it, if one does: "name"
  std::optional<std::size_t> index;  // set for a list item
  std::string label;                 // the value of the field that names the item: "web"

  bool operator==(const Step&) const = default;
};
using Path = std::vector<Step>;

// "/spec/containers/0/image"
std::string pointer_of(const Path& path);

// "spec.containers[name=web].image"
std::string describe(const Path& path);

// The unescaped parts of a pointer. Throws `invalid_request` if it is not one.
std::vector<std::string> split_pointer(std::string_view pointer);
void append_to_pointer(std::string& pointer, std::string_view key);

// Null if nothing is there. It looks inside sensitive collections too, so the result is not always safe to show.
const Value* find_pointer(const Value& root, std::string_view pointer);

// An outermost value that is unknown or sensitive, or a string with such pieces.
struct MarkedField {
  std::string pointer;
  Value value;
  Marks marks;
};
std::vector<MarkedField> marked_fields(const Value& object);

// A plain copy that is safe to show: a value that is unknown or sensitive as a whole becomes null, and a string with
// such pieces becomes its display() text.
Value redact(const Value& value);

}  // namespace chartplan::manifest
