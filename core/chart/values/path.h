// A place in the values, written as a key of --set: a.b[0].c
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan::chart {

struct Step {
  std::string key;
  std::optional<std::size_t> index = {};  // set for an item of a list
};
using Path = std::vector<Step>;  // starts with a key

enum class Escapes : bool { none, backslash };

// Takes text up to the first of `stops`, or to the end. A backslash makes the next character an ordinary one.
std::string take_until(std::string_view& text, std::string_view stops, Escapes escapes);

// Takes a path, and stops at `=`, at the end, or, with escapes, at a comma. Keys may be empty.
// Here and in assign(), faults are thrown as `values` and repeat none of the text, which may be part of a secret.
Path take_path(std::string_view& text, Escapes escapes);

// The whole text as a path with no empty key. Errors name it.
Path parse_path(std::string_view text);

// The text that parse_path() reads as this path.
std::string spell(const Path& path);

std::string pointer_of(const Path& path);

struct Assignment {
  Path path;
  std::optional<Value> value;  // none if the text ended before `=`
  // The text ended early. Helm then makes the maps on the way, but lengthens no list.
  bool is_cut_short = false;
};

// Makes the maps and lists on the way. It changes no map but `values` itself, so parts may be shared.
void assign(Map& values, const Assignment& assignment);

}  // namespace chartplan::chart
