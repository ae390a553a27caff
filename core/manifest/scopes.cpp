#include "core/manifest/scopes.h"

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"

namespace chartplan::manifest {

void Scopes::add(std::string_view group, std::string_view kind, bool is_namespaced) {
  added_[concat(group, '/', kind)] = is_namespaced;
}

void Scopes::add_definition(const Value& object) {
  if (public_string(field_of(object, "kind")) != "CustomResourceDefinition") return;
  const Value spec = field_of(object, "spec");
  const Value group = field_of(spec, "group");
  const Value kind = field_of(field_of(spec, "names"), "kind");
  const Value scope = field_of(spec, "scope");
  if (public_string(group).empty() || public_string(kind).empty() || !scope.is_plain()) return;
  add(group.string(), kind.string(), scope.string_or() != "Cluster");
}

std::optional<bool> Scopes::is_namespaced(std::string_view group, std::string_view kind) const {
  if (const auto found = added_.find(concat(group, '/', kind)); found != added_.end()) return found->second;
  if (const BuiltInKind* built_in = find_built_in(group, kind)) return built_in->is_namespaced;
  return std::nullopt;
}

}  // namespace chartplan::manifest
