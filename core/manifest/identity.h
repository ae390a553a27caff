// Which Kubernetes object a manifest describes. Any part of that may be unknown or sensitive.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/value/value.h"

namespace chartplan::manifest {

// Strings of any kind. A part that the object leaves out is "", as is the namespace of a cluster-scoped object.
struct Identity {
  Value api_version = "";
  Value kind = "";
  Value namespace_ = "";
  Value name = "";
};

Identity identity_of(const Value& object);

// "apps" for "apps/v1", and "" for "v1".
std::string_view group_of(std::string_view api_version);

// Equal for the same object in any version of its API, and unset if a part is unknown. It is made of the real content
// of secrets, so it is for matching only: never show it, and never order anything by it.
std::optional<std::string> key_of(const Identity& identity);

// Whether the two can turn out to be the same object once their holes are filled.
bool may_be_same(const Identity& a, const Identity& b);

// "Deployment apps/web", safe to show.
std::string describe(const Identity& identity);

}  // namespace chartplan::manifest
