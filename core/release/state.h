// A release after an apply, for callers that keep it themselves and plan against it with no cluster. It holds secrets.
#pragma once

#include <string>
#include <string_view>

#include "core/release/documents.h"
#include "core/value/value.h"

namespace chartplan::release {

struct State {
  std::string name;
  std::string namespace_name;
  int revision = 0;
  std::string chart_version;
  Value defaults = Value::of_map();  // the root chart's
  Value values = Value::of_map();    // the user's
  Contents contents;
  std::string memory;  // JSON
};

std::string write_state(const State& state);

// Throws `release` if the text is damaged or of a newer major version.
State read_state(std::string_view json);

}  // namespace chartplan::release
