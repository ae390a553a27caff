// A field that a generated value went into.
#pragma once

#include <string>

#include "core/release/stored_json.h"
#include "core/value/value.h"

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

// Plans and memory store it alike.
Value write_landing(const Landing& landing);
Landing read_landing(const StoredJson& json);

}  // namespace chartplan::release
