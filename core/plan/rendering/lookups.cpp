#include "core/plan/rendering/lookups.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/plan/secrets/rewrite.h"
#include "core/value/marks.h"

namespace chartplan::plan {
namespace {

constexpr std::string_view last_applied = "/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration";

Value unknown_answer(const release::Address& address) {
  const Value cluster = make_unknown({Source::Kind::cluster, "lookup"}, UnknownType::map);
  const Value answer = derive_unknown("lookup", std::array{cluster, Value(key_of(address))}, UnknownType::map);
  return address.kind == "Secret" ? mark_sensitive(answer) : answer;
}

// In Helm's words. A kind that is missing from a version that is served is only absent.
void check_served(const release::Address& address, const render::Capabilities& capabilities) {
  if (!capabilities.is_discovered || std::ranges::count(capabilities.api_versions, address.api_version) > 0) return;
  throw Error(
      ErrorCode::template_execution,
      concat("unable to get apiresource from unstructured: ", contains(address.api_version, "/") ? "" : "/",
             address.api_version, ", Kind=", address.kind, ": the server could not find the requested resource"));
}

bool is_at(const manifest::Identity& identity, const release::Address& address) {
  const std::string namespace_name = reveal_string(identity.namespace_);
  const bool is_any_namespace = namespace_name.empty() || (address.name.empty() && address.namespace_name.empty());
  return reveal_string(identity.kind) == address.kind && reveal_string(identity.api_version) == address.api_version &&
         (is_any_namespace || namespace_name == address.namespace_name) &&
         (address.name.empty() || reveal_string(identity.name) == address.name);
}

std::multimap<std::string, const Object*> recorded_objects(const Baseline& baseline) {
  std::multimap<std::string, const Object*> objects;
  auto revisions = baseline.failed;
  revisions.push_back(baseline.deployed);
  for (const auto& revision : revisions) {
    if (revision == nullptr || !revision->memory) continue;
    for (const auto* group : {&revision->objects.manifests, &revision->objects.hooks}) {
      for (const Object& object : *group) objects.emplace(place_of(object.identity), &object);
    }
  }
  return objects;
}

}  // namespace

std::span<const Value> objects_in_answer(const release::Address& address, const Value& answer) {
  if (answer.is_nil()) return {};
  return address.name.empty() ? answer["items"].items() : std::span(&answer, 1);
}

Value Lookups::find(std::string_view api_version, std::string_view kind, std::string_view namespace_name,
                    std::string_view name) {
  const release::Address address = situation_.reads.normalized(
      {std::string(api_version), std::string(kind), std::string(namespace_name), std::string(name)});
  if (asked_.empty()) recorded_ = recorded_objects(situation_.baseline);
  asked_.emplace(key_of(address), address);
  if (situation_.basis == Basis::unknown_cluster) return unknown_answer(address);
  check_served(address, situation_.inputs.capabilities);

  const Value& answer = situation_.reads.read(address);
  std::vector<Value> objects = objects_at(address, answer);
  for (Value& object : objects) object = deep_copy(with_secrets_marked(object));
  if (objects.empty() && (answer.is_nil() || !name.empty())) return Value::of_map();
  if (!name.empty()) return objects.front();
  return Value::of_map({{"apiVersion", api_version},
                        {"kind", concat(kind, "List")},
                        {"metadata", answer["metadata"].is_map() ? deep_copy(answer["metadata"]) : Value::of_map()},
                        {"items", Value::of_list(std::move(objects))}});
}

std::vector<Value> Lookups::objects_at(const release::Address& address, const Value& answer) {
  std::vector<Value> objects;
  std::set<std::string> taken = own_.hidden;
  const auto add = [&](const Value& object) {
    if (taken.insert(place_of(manifest::identity_of(object))).second) objects.push_back(object);
  };
  for (const Value& object : objects_in_answer(address, answer)) add(object);
  if (own_.fill_in && situation_.baseline.newest) {
    for (const Object& object : situation_.baseline.newest->objects.manifests) {
      if (is_at(object.identity, address)) add(object.value);
    }
  }
  return objects;
}

// A chart may keep a secret in one of its ConfigMaps, say, and read it back from there.
Value Lookups::with_secrets_marked(const Value& object) {
  Pointers secrets;
  if (object["kind"].string_or() == "Secret") secrets = {"/data", "/stringData"};
  const auto [first, last] = recorded_.equal_range(place_of(manifest::identity_of(object)));
  for (auto own = first; own != last; ++own) secrets.merge(pointers_to_secrets(own->second->masked()));
  if (!secrets.empty()) secrets.emplace(last_applied);
  return mark_sensitive_at(object, secrets);
}

std::vector<release::Address> Lookups::asked() const {
  std::vector<release::Address> addresses;
  addresses.reserve(asked_.size());
  for (const auto& entry : asked_) addresses.push_back(entry.second);
  return addresses;
}

}  // namespace chartplan::plan
