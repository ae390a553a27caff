// The JSON formats that outlive a call. Each has a version of its own, so that one can move on without the others.
//
// A minor version only adds members, which older readers skip. A reader refuses a major version that it does not know.
#pragma once

#include <string_view>

#include "core/base/error.h"

namespace chartplan::release {

struct Format {
  std::string_view name;     // as an error calls a document of it
  std::string_view version;  // that is written today
  ErrorCode fault;           // of a document that cannot be read
};

inline constexpr Format plan_format{"the plan", "1.1", ErrorCode::invalid_request};
inline constexpr Format set_plan_format{"the set's plan", "1.0", ErrorCode::invalid_request};
inline constexpr Format memory_format{"the release's memory", "1.1", ErrorCode::release};
inline constexpr Format state_format{"the previous state", "1.0", ErrorCode::release};

}  // namespace chartplan::release
