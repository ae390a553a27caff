// The kinds that Kubernetes has built in, with their scopes and schemas.
#pragma once

#include <string_view>

#include "core/manifest/schema.h"
#include "core/value/value.h"

namespace chartplan::manifest {

struct BuiltInKind {
  std::string_view group;
  std::string_view kind;
  bool is_namespaced;
  std::string_view type = "Object";  // among the built-in types, which describe version v1 of its API
};

const BuiltInKind* find_built_in(std::string_view group, std::string_view kind);

// By the object's kind alone if its apiVersion is unknown or sensitive. Null if the kind is.
const BuiltInKind* built_in_kind_of(const Value& object);

// That of a custom resource, for an object of no built-in kind.
const Schema& schema_of(const Value& object);

}  // namespace chartplan::manifest
