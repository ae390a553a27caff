// Where in a YAML text each value is written.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace chartplan::yaml {

struct Position {
  int line = 0;  // from 1
  int column = 0;
};

struct Written {
  Position start;
  Position key;             // the same, if it has no key
  bool is_aliased = false;  // it has an anchor that an alias names
};

// By JSON Pointer. It has nothing of what an alias or a merge key brings in.
using Layout = std::map<std::string, Written>;

// One for each document that read_all() gives. Throws `yaml`.
std::vector<Layout> layouts_of(std::string_view text);

}  // namespace chartplan::yaml
