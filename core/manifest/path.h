// A place inside an object, as the steps that lead to it. Unlike a JSON Pointer, it can name a list item by its key.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace chartplan::manifest {

// Into a map by key, or into a list by index. Everything in it is safe to show.
struct Step {
  std::string key;                   // for a list item, the field that names it, if one does: "name"
  std::optional<std::size_t> index;  // set for a list item
  std::string label;                 // the value of the field that names the item: "web"

  auto operator<=>(const Step&) const = default;
};
using Path = std::vector<Step>;

// "/spec/containers/0/image"
std::string pointer_of(const Path& path);

// Two list items are the same if they have one index or one name.
bool is_same_place(const Step& a, const Step& b);

// Whether one leads into the other.
bool overlaps(const Path& a, const Path& b);

// "spec.containers[name=web].image"
std::string describe(const Path& path);

}  // namespace chartplan::manifest
