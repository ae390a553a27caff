// Which Kubernetes object a manifest describes. Any part of that may be unknown or sensitive.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <concepts>
#include "core/value/value.h"

namespace chartplan::manifest {

// What an object says of itself, as strings of any kind. A part that it leaves out is "", as is the namespace of a
// cluster-scoped object. `Content` is Value, or Redacted in a plan.
template <typename Content>
struct BasicIdentity {
  Content api_version{""};
  Content kind{""};
  Content namespace_{""};
  Content name{""};

  operator BasicIdentity<Value>() const
    requires(!std::same_as<Content, Value>)
  {
    return {api_version, kind, namespace_, name};
  }
};
using Identity = BasicIdentity<Value>;

Identity identity_of(const Value& object);

// "apps" for "apps/v1", and "" for "v1".
std::string_view group_of(std::string_view api_version);

// The one thing by which objects are matched. It is equal for the same object in any version of its API, whatever is
// marked. It holds the real content of secrets: never show it, and never order what is shown by it.
struct ObjectKey {
  std::string group;
  std::string kind;
  std::string namespace_name;
  std::string name;

  auto operator<=>(const ObjectKey&) const = default;
};

// Unset if a part is unknown.
std::optional<ObjectKey> key_of(const Identity& identity);

// Of an object with no holes, such as a live one.
ObjectKey key_of_known(const Value& object);

// Whether the two can turn out to be the same object once their holes are filled.
bool may_be_same(const Identity& a, const Identity& b);

// "Deployment apps/web", safe to show.
std::string describe(const Identity& identity);

}  // namespace chartplan::manifest
