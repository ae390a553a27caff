#include "core/plan/objects.h"

#include <map>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/canonical.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"

namespace chartplan::plan {
namespace {

// The objects as they are written.
void add_objects(const Rendered& document, std::vector<Object>& objects) {
  for (Value& value : objects_in(document)) {
    objects.push_back({.source = document.source,
                       .value = std::move(value),
                       .conditional = document.conditional,
                       .waits_for = document.waits_for});
  }
}

void canonicalize(std::vector<Object>& objects, std::string_view role, const Value& default_namespace,
                  const manifest::Scopes& scopes) {
  std::map<std::string, int> seen;
  for (Object& object : objects) {
    const std::string place = place_of(manifest::identity_of(object.value));
    object.memory_key = concat(role, '/', place, '/', seen[place]++);
    object.value = manifest::canonical(object.value, default_namespace, scopes);
    object.identity = manifest::identity_of(object.value);
  }
}

}  // namespace

std::vector<Value> objects_in(const Rendered& document) {
  try {
    return manifest::objects_in(document.object);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    throw Error(error.code(), error.message(), {.file = document.source});
  }
}

Value Object::masked(const Value& next) const {
  if (!is_stored) return value;
  if (secrets.is_nil()) return manifest::mark_unrecorded(value, next, suspects.get());
  const Value recorded = manifest::mark_recorded(value, secrets, next);
  return suspects ? manifest::mark_unrecorded(recorded, next, suspects.get()) : recorded;
}

Objects make_objects(const std::vector<Rendered>& documents, const std::vector<Rendered>& crds,
                     const std::string& default_namespace, manifest::Scopes scopes) {
  Objects objects;
  for (const Rendered& document : documents)
    add_objects(document, document.is_hook ? objects.hooks : objects.manifests);
  for (const Rendered& document : crds) add_objects(document, objects.crds);
  for (const auto* group : {&objects.crds, &objects.hooks, &objects.manifests}) {
    for (const Object& object : *group) scopes.add_definition(object.value);
  }
  canonicalize(objects.manifests, "manifest", default_namespace, scopes);
  canonicalize(objects.hooks, "hook", default_namespace, scopes);
  canonicalize(objects.crds, "crd", default_namespace, scopes);
  return objects;
}

std::vector<Rendered> parse_documents(const std::vector<release::Document>& documents, ErrorCode fault) {
  std::vector<Rendered> parsed;
  for (std::size_t index = 0; index < documents.size(); ++index) {
    const release::Document& document = documents[index];
    try {
      // Kubernetes' reader ends the last line, which shows in a block scalar.
      for (Value& object : yaml::read_manifests(document.text + '\n')) {
        manifest::objects_in(object);
        parsed.push_back({.source = document.source, .object = std::move(object)});
      }
    } catch (const Error& error) {
      if (error.is_fatal()) throw;
      const std::string_view expected = error.code() == ErrorCode::yaml ? "valid YAML" : "a Kubernetes object";
      throw Error(fault, concat("document ", index + 1, " of the manifests is not ", expected),
                  {.file = document.source, .line = document.source.empty() ? 0 : error.location().line});
    }
  }
  return parsed;
}

std::vector<Rendered> parse_documents(const release::Contents& contents, ErrorCode fault) {
  std::vector<Rendered> documents = parse_documents(contents.manifests, fault);
  for (Rendered& hook : parse_documents(contents.hooks, fault)) {
    hook.is_hook = true;
    documents.push_back(std::move(hook));
  }
  return documents;
}

std::vector<Rendered> parse_crds(const std::vector<chart::CrdFile>& files) {
  std::vector<Rendered> documents;
  for (const chart::CrdFile& file : files) {
    const std::vector<Rendered>& parsed = file.chart->derived.get(concat("file ", file.index, " as ", file.path), [&] {
      return parse_documents({release::Document{file.path, std::string(file.text())}}, ErrorCode::chart);
    });
    documents.insert(documents.end(), parsed.begin(), parsed.end());
  }
  return documents;
}

void mark_stored(Objects& objects, const Value& sensitive_fields,
                 const std::shared_ptr<const manifest::Suspects>& suspects) {
  for (auto* group : {&objects.manifests, &objects.hooks}) {
    for (Object& object : *group) {
      object.is_stored = true;
      object.suspects = suspects;
      object.secrets = sensitive_fields[object.memory_key];
    }
  }
}

Value sensitive_fields_of(const Objects& objects) {
  std::vector<Value::Entry> entries;
  for (const auto* group : {&objects.manifests, &objects.hooks}) {
    for (const Object& object : *group) entries.push_back({object.memory_key, manifest::record_secrets(object.value)});
  }
  return Value::of_map(std::move(entries));
}

std::string reveal_string(const Value& string) { return std::string(reveal(string).string_or()); }

std::string place_of(std::string_view kind, std::string_view namespace_name, std::string_view name) {
  return concat(kind, '/', namespace_name, '/', name);
}

std::string place_of(const manifest::Identity& identity) {
  return place_of(reveal_string(identity.kind), reveal_string(identity.namespace_), reveal_string(identity.name));
}

void add_places(const Objects& objects, std::set<std::string>& places) {
  for (const auto* group : {&objects.manifests, &objects.hooks, &objects.crds}) {
    for (const Object& object : *group) places.insert(place_of(object.identity));
  }
}

}  // namespace chartplan::plan
