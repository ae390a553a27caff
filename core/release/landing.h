// A field that a generated value went into.
#pragma once

#include <string>

namespace chartplan::release {

// Every part is as it is shown, so a Landing is safe to print.
struct Landing {
  std::string kind;
  std::string namespace_name;
  std::string name;
  std::string pointer;
  bool in_hook = false;

  auto operator<=>(const Landing&) const = default;
};

}  // namespace chartplan::release
