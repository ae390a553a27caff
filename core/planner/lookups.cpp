#include "core/planner/lookups.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/pointer.h"

namespace chartplan::planner {
namespace {

constexpr std::string_view last_applied = "/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration";

Value unknown_answer(const release::Address& address) {
  const Value cluster = make_unknown({Source::Kind::cluster, "lookup"}, UnknownType::map);
  const Value answer = derive_unknown(
      "lookup", std::array<Value, 5>{cluster, address.api_version, address.kind, address.namespace_name, address.name},
      UnknownType::map);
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

bool is_at(const manifest::StoredObject& object, const release::Address& address) {
  const manifest::ObjectKey& key = object.key();
  const bool is_any_namespace = key.namespace_name.empty() || (address.name.empty() && address.namespace_name.empty());
  return key.kind == address.kind && object.reveal()["apiVersion"].string_or() == address.api_version &&
         (is_any_namespace || key.namespace_name == address.namespace_name) &&
         (address.name.empty() || key.name == address.name);
}

auto recorded_objects(const installed::History& history) {
  std::multimap<manifest::ObjectKey, const manifest::StoredObject*> objects;
  auto revisions = history.failed;
  revisions.push_back(history.deployed);
  for (const auto& revision : revisions) {
    if (revision == nullptr || !revision->memory) continue;
    for (const auto* group : {&revision->objects.manifests, &revision->objects.hooks}) {
      for (const manifest::StoredObject& object : *group) objects.emplace(object.key(), &object);
    }
  }
  return objects;
}

}  // namespace

std::span<const Value> objects_in_answer(const release::Address& address, const Value& answer) {
  if (answer.is_nil()) return {};
  return address.name.empty() ? answer["items"].items() : std::span(&answer, 1);
}

Value ForgottenLookups::find(std::string_view api_version, std::string_view kind, std::string_view namespace_name,
                             std::string_view name) {
  return mark_sensitive(
      unknown_answer({std::string(api_version), std::string(kind), std::string(namespace_name), std::string(name)}));
}

Value Lookups::find(std::string_view api_version, std::string_view kind, std::string_view namespace_name,
                    std::string_view name) {
  const release::Address address = cluster_.normalized(
      {std::string(api_version), std::string(kind), std::string(namespace_name), std::string(name)});
  if (asked_.empty()) recorded_ = recorded_objects(situation_.history);
  asked_.insert(address);
  if (situation_.basis == plan::Basis::unknown_cluster) return unknown_answer(address);
  if (own_.only_known && !own_.only_known->contains(key_at(address))) return unknown_answer(address);
  check_served(address, situation_.inputs.capabilities);

  const Foresight& foresight = situation_.request.foresight;
  return foresight ? foresight(address, in_cluster(address)) : in_cluster(address);
}

Value Lookups::in_cluster(const release::Address& address) {
  const Value& answer = cluster_.read(address);
  // What Helm gives for the list of a kind that its version lacks.
  if (answer["kind"].string_or() == "APIVersions") return deep_copy(answer);
  std::vector<Value> objects = objects_at(address, answer);
  for (Value& object : objects) object = deep_copy(with_secrets_marked(object));
  if (objects.empty() && (answer.is_nil() || !address.name.empty())) return Value::of_map();
  if (!address.name.empty()) return objects.front();
  return Value::of_map({{"apiVersion", address.api_version},
                        {"kind", concat(address.kind, "List")},
                        {"metadata", answer["metadata"].is_map() ? deep_copy(answer["metadata"]) : Value::of_map()},
                        {"items", Value::of_list(std::move(objects))}});
}

std::vector<Value> Lookups::objects_at(const release::Address& address, const Value& answer) {
  std::vector<Value> objects;
  std::set<manifest::ObjectKey> taken = own_.hidden;
  const auto add = [&](const Value& object) {
    if (taken.insert(manifest::key_of_known(object)).second) objects.push_back(object);
  };
  for (const Value& object : objects_in_answer(address, answer)) add(object);
  if (own_.fill_in && situation_.history.newest) {
    for (const manifest::StoredObject& object : situation_.history.newest->objects.manifests) {
      if (is_at(object, address)) add(object.reveal());
    }
  }
  return objects;
}

// A chart may keep a secret in one of its ConfigMaps, say, and read it back from there.
Value Lookups::with_secrets_marked(const Value& object) {
  Pointers secrets;
  if (object["kind"].string_or() == "Secret") secrets = {"/data", "/stringData"};
  const auto [first, last] = recorded_.equal_range(manifest::key_of_known(object));
  for (auto own = first; own != last; ++own) secrets.merge(pointers_to_secrets(own->second->marked()));
  if (!secrets.empty()) secrets.emplace(last_applied);
  return mark_sensitive_at(object, secrets);
}

}  // namespace chartplan::planner
