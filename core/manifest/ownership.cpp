#include "core/manifest/ownership.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"

namespace chartplan::manifest {

std::string element_of_item(const Value& item, KeyNames names) {
  if (names.empty()) return concat("v:", yaml::write_json(reveal(item)));
  std::vector<Value::Entry> key;
  for (const std::string_view name : names) key.push_back({name, reveal(item[name])});
  return concat("k:", yaml::write_json(Value::of_map(std::move(key))));
}

Ownership::Ownership(const Value& live) {
  for (const Value& entry : live["metadata"]["managedFields"].items()) {
    if (entry["fieldsV1"].is_map()) claims_.push_back({entry["manager"].string_or(), &entry, &entry["fieldsV1"].map()});
  }
}

Ownership Ownership::child(std::string_view element) const {
  Ownership owners;
  for (const Claim& claim : claims_) {
    const Value* fields = claim.fields->find(element);
    if (fields != nullptr && fields->is_map()) owners.claims_.push_back({claim.manager, claim.entry, &fields->map()});
  }
  return owners;
}

Ownership Ownership::field(std::string_view name) const {
  return is_divided() ? child(concat("f:", name)) : Ownership();
}

Ownership Ownership::item(const Value& live_item, KeyNames names) const {
  return is_divided() ? child(element_of_item(live_item, names)) : Ownership();
}

std::vector<std::string_view> Ownership::managers() const {
  std::vector<std::string_view> names;
  for (const Claim& claim : claims_) names.push_back(claim.manager);
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

bool Ownership::is_only(std::string_view manager) const {
  return !claims_.empty() && std::ranges::all_of(claims_, [&](const Claim& claim) { return claim.manager == manager; });
}

bool Ownership::is_divided() const {
  return std::ranges::any_of(claims_, [](const Claim& claim) { return !claim.fields->empty(); });
}

Value Ownership::first_item_key() const {
  for (const Claim& claim : claims_) {
    for (const auto& entry : *claim.fields) {
      if (entry.key.string().starts_with("k:")) return yaml::read_json(entry.key.string().substr(2));
    }
  }
  return {};
}

ListType::ListType(const Schema& schema, const Ownership& owners)
    : is_merged_(schema.is_merged() || (schema.is_custom() && owners.is_divided())) {
  if (!is_merged_ || schema.is_merged()) {
    names_.assign(schema.key_names().begin(), schema.key_names().end());
    return;
  }
  example_key_ = owners.first_item_key();
  if (!example_key_.is_map()) return;
  for (const auto& entry : example_key_.map()) names_.push_back(entry.key.string());
}

}  // namespace chartplan::manifest
