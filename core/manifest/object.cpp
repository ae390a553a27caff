#include "core/manifest/object.h"

#include "core/base/flat_map.h"
#include "core/base/strings.h"
#include "core/manifest/canonical.h"
#include "core/manifest/content.h"
#include "core/value/rewrite.h"
#include "core/yaml/yaml.h"

namespace chartplan::manifest {
namespace {

void add_items(const Object& object, std::vector<Object>& objects) {
  for (Value& item : items_of(object)) {
    Object& added = objects.emplace_back(object);
    if (!is_same_handle(item, object.value)) added.list = object.value;
    added.value = std::move(item);
  }
}

void canonicalize(std::vector<Object>& objects, std::string_view role, const Value& default_namespace,
                  const Scopes& scopes) {
  FlatMap<std::string, int> seen;
  for (Object& object : objects) {
    const Identity stated = identity_of(object.value);
    const std::string name = concat(role, '/', reveal_string(stated.kind), '/', reveal_string(stated.namespace_), '/',
                                    reveal_string(stated.name));
    object.memory_key = concat(name, '/', seen[name]++);
    object.written = object.value;
    object.value = canonical(object.value, default_namespace, scopes);
    object.identity = identity_of(object.value);
    object.key = key_of(object.identity);
  }
}

}  // namespace

std::vector<Object> parse_objects(const std::string& source, std::string_view text, std::size_t number,
                                  ErrorCode fault) {
  std::vector<Object> objects;
  try {
    // Kubernetes' reader ends the last line, which shows in a block scalar.
    for (Value& value : yaml::read_manifests(ended_line(text))) {
      objects_in(value);
      objects.push_back({.source = source, .value = std::move(value)});
    }
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    const std::string_view expected = error.code() == ErrorCode::yaml ? "valid YAML" : "a Kubernetes object";
    throw Error(fault, concat("document ", number, " of the manifests is not ", expected),
                {.file = source, .line = source.empty() ? 0 : error.location().line});
  }
  return objects;
}

std::vector<Value> items_of(const Object& object) {
  try {
    return objects_in(object.value);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    throw error.at({.file = object.source});
  }
}

Objects canonical_objects(const std::vector<Object>& manifests_and_hooks, const std::vector<Object>& crds,
                          const std::string& default_namespace, Scopes scopes) {
  Objects objects;
  objects.manifests.reserve(manifests_and_hooks.size());
  for (const Object& object : manifests_and_hooks)
    add_items(object, object.is_hook ? objects.hooks : objects.manifests);
  for (const Object& object : crds) add_items(object, objects.crds);
  for (const auto* role : {&objects.crds, &objects.hooks, &objects.manifests}) {
    for (const Object& object : *role) scopes.add_definition(object.value);
  }
  canonicalize(objects.manifests, "manifest", default_namespace, scopes);
  canonicalize(objects.hooks, "hook", default_namespace, scopes);
  canonicalize(objects.crds, "crd", default_namespace, scopes);
  return objects;
}

}  // namespace chartplan::manifest
