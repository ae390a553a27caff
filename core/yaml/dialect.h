// Helm writes YAML with two versions of go-yaml, which differ in layout, quoting and key order.
#pragma once

#include <cstdint>

namespace chartplan::yaml {

enum class Dialect : std::uint8_t {
  to_yaml,  // version 2, given what encoding/json made of the value
  pretty,   // version 3, given the value itself
};

}  // namespace chartplan::yaml
