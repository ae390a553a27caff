#include "core/set/forecast.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/check/admission.h"
#include "core/manifest/content.h"
#include "core/value/rewrite.h"

namespace chartplan::set {
namespace {

using manifest::ObjectKey;
using release::Address;
using release::Refused;
using release::Undecided;

bool changes_it(const Trace& trace) { return trace.fate != Trace::Fate::kept && trace.fate != Trace::Fate::ensured; }

bool is_in_list(const ObjectKey& key, const ObjectKey& list) {
  return key.group == list.group && key.kind == list.kind &&
         (list.namespace_name.empty() || key.namespace_name == list.namespace_name);
}

Value without_marks(const Value& value) {
  const auto plain = [](auto /*place*/, const Value& child) {
    return child.is_plain() ? std::optional(without_marks(child)) : std::nullopt;
  };
  if (value.is_map()) return rewrite_entries(value, plain);
  return value.is_list() ? rewrite_items(value, plain) : value;
}

Value as_read(const ObjectKey& key, const Trace& trace, const Address& address) {
  const Value foreseen = trace.foreseen();
  Value object = deep_copy(without_marks(foreseen));
  object.map().set("apiVersion", address.api_version);
  object.map().set("kind", key.kind);
  Map& metadata = object["metadata"].map();
  metadata.set("name", key.name);
  if (!key.namespace_name.empty()) metadata.set("namespace", key.namespace_name);
  // What is left out may be all that changes, and a fingerprint must not take the object for the one that it knew.
  if (marks_of(foreseen).any()) metadata.set("selfLink", "foreseen");
  return object;
}

Value in_version(const Value& object, const Address& address) {
  const bool is_other = object.is_map() && object["apiVersion"].string_or() != address.api_version;
  return is_other ? manifest::with_entry(object, "apiVersion", address.api_version) : object;
}

void stop_serving(release::Discovery& discovery, std::string_view group, const std::string& kind) {
  for (auto& [api_version, kinds] : discovery.resources) {
    if (manifest::group_of(api_version) != group || kinds.erase(kind) == 0) continue;
    std::erase(discovery.api_versions, concat(api_version, '/', kind));
    if (!kinds.empty()) continue;
    std::erase(discovery.api_versions, api_version);
    std::erase(discovery.api_versions, api_version + "/Scale");
  }
}

// `spec` is that of a CustomResourceDefinition.
void serve(release::Discovery& discovery, const Value& spec, const std::string& kind) {
  for (const Value& version : spec["versions"].items()) {
    if (version["served"].is_bool() && !version["served"].boolean()) continue;
    const std::string api_version = concat(spec["group"].string_or(), '/', version["name"].string_or());
    discovery.resources[api_version][kind] = {std::string(spec["names"]["plural"].string_or()),
                                              spec["scope"].string_or() != "Cluster"};
    discovery.api_versions.push_back(api_version);
    discovery.api_versions.push_back(concat(api_version, '/', kind));
    if (!version["subresources"]["scale"].is_nil()) discovery.api_versions.push_back(api_version + "/Scale");
  }
}

}  // namespace

const Trace* Forecast::trace_of(const ObjectKey& key) {
  asked_keys_.insert(key);
  return outlook_.find(key);
}

Outlook::Traces Forecast::traces_that(Outlook::Test test) {
  return outlook_.select(asked_tests_.emplace_back(std::move(test)));
}

Outlook::Traces Forecast::traces_at(const Address& address) {
  const ObjectKey key = key_for(address);
  if (!address.name.empty()) {
    const Trace* trace = trace_of(key);
    return trace != nullptr ? Outlook::Traces{{key, trace}} : Outlook::Traces();
  }
  asked_lists_.insert(key);
  return outlook_.select([&](const ObjectKey& it, const Trace&) { return is_in_list(it, key); });
}

bool Forecast::holds_for(const Outlook& other) const {
  const SeparateSteps steps;
  const auto was_asked = [this](const ObjectKey& key, const Trace& trace) {
    return asked_keys_.contains(key) ||
           std::ranges::any_of(asked_lists_, [&](const ObjectKey& list) { return is_in_list(key, list); }) ||
           std::ranges::any_of(asked_tests_, [&](const Outlook::Test& test) { return test(key, trace); });
  };
  const auto are_alike = [](const auto& a, const auto& b) {
    return a.first == b.first && a.second->leaves_the_same_as(*b.second);
  };
  return std::ranges::equal(outlook_.select(was_asked), other.select(was_asked), are_alike) &&
         (!has_foreseen_ || outlook_.nameless_kinds() == other.nameless_kinds());
}

ObjectKey Forecast::key_for(const Address& address) {
  ObjectKey key = release::key_at(address);
  const release::Resource* resource = discovery().find(address.api_version, address.kind);
  if (resource != nullptr && !resource->is_namespaced) key.namespace_name.clear();
  return key;
}

// An earlier release may be adding that version of a kind whose objects exist.
Address Forecast::address_today(Address address) {
  const release::Discovery& today = real_.discovery();
  const auto is_in = [&](const release::Discovery& it) {
    return it.find(address.api_version, address.kind) != nullptr;
  };
  if (is_in(today) || !is_in(discovery())) return address;
  const std::string group(manifest::group_of(address.api_version));
  for (const auto& [api_version, kinds] : today.resources) {
    if (manifest::group_of(api_version) == group && kinds.contains(address.kind)) address.api_version = api_version;
  }
  return address;
}

bool Forecast::awaits_kinds(const release::Discovery& served) const {
  if (!discovery_ || has_assumed_kinds_) return false;
  const auto has_more = [this](const release::Discovery& one, const release::Discovery& other) {
    for (const auto& [api_version, kinds] : one.resources) {
      const std::string group(manifest::group_of(api_version));
      for (const auto& [kind, resource] : kinds) {
        if (redefined_.contains({group, kind}) && other.find(api_version, kind) == nullptr) return true;
      }
    }
    return false;
  };
  return has_more(*discovery_, served) || has_more(served, *discovery_);
}

const release::Discovery& Forecast::discovery() {
  if (discovery_) return *discovery_;
  release::Discovery served = real_.discovery();
  const auto defines = [](const ObjectKey& key, const Trace& trace) {
    return changes_it(trace) && (key.kind == "CustomResourceDefinition" || key.kind == "APIService");
  };
  for (const auto& [key, trace] : traces_that(defines)) {
    const Value spec = reveal(trace->manifest)["spec"];
    const std::string group(spec["group"].string_or());
    const bool is_deleted = trace->fate == Trace::Fate::deleted;
    has_assumed_kinds_ = has_assumed_kinds_ || trace->fate == Trace::Fate::open;
    if (key.kind == "APIService") {
      if (!is_deleted) served.api_versions.push_back(concat(group, '/', spec["version"].string_or()));
    } else if (const std::string kind(spec["names"]["kind"].string_or()); !kind.empty() && !group.empty()) {
      redefined_.emplace(group, kind);
      stop_serving(served, group, kind);
      if (!is_deleted) serve(served, spec, kind);
    }
  }
  std::ranges::sort(served.api_versions);
  served.api_versions.erase(std::ranges::unique(served.api_versions).begin(), served.api_versions.end());
  return discovery_.emplace(std::move(served));
}

std::vector<release::HistoryEntry> Forecast::history(std::string_view namespace_name, std::string_view release_name) {
  return real_.history(namespace_name, release_name);
}

release::Record Forecast::record(std::string_view namespace_name, std::string_view release_name, int revision) {
  return real_.record(namespace_name, release_name, revision);
}

std::vector<Value> Forecast::get(std::span<const Address> addresses) {
  std::vector<Address> today;
  for (const Address& address : addresses) today.push_back(address_today(address));
  std::vector<Value> objects = real_.get(today);
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    const Address& address = addresses[i];
    const ObjectKey key = key_for(address);
    const Trace* trace = trace_of(key);
    const bool is_deleted = trace != nullptr && trace->fate == Trace::Fate::deleted;
    if (is_deleted || discovery().find(address.api_version, address.kind) == nullptr) {
      objects[i] = {};
    } else {
      objects[i] =
          trace != nullptr && trace->is_written() ? as_read(key, *trace, address) : in_version(objects[i], address);
    }
  }
  return objects;
}

Value Forecast::list(const Address& address) {
  const Address today = address_today(address);
  Value list = real_.list(today);
  if (discovery().find(address.api_version, address.kind) == nullptr) return {};
  Address collection = address;
  collection.name.clear();
  const Outlook::Traces traces = traces_at(collection);
  if (traces.empty() && !list.is_nil() && today.api_version == address.api_version) return list;

  std::map<std::string, Value> items;  // in the server's order
  const auto place_of = [](const ObjectKey& key) { return concat(key.namespace_name, '/', key.name); };
  for (const Value& item : list["items"].items())
    items[place_of(manifest::key_of_known(item))] = in_version(item, address);
  for (const auto& [key, trace] : traces) {
    if (trace->is_written()) items[place_of(key)] = as_read(key, *trace, address);
    if (trace->fate == Trace::Fate::deleted) items.erase(place_of(key));
  }
  std::vector<Value> ordered;
  for (auto& [place, item] : items) ordered.push_back(std::move(item));
  return manifest::with_entry(list.is_nil() ? Value::of_map() : list, "items", Value::of_list(std::move(ordered)));
}

Value Forecast::foresee(const Address& address, const Value& found) {
  has_foreseen_ = true;
  const Outlook::Traces traces = traces_at(address);
  const std::set<std::string> nameless = outlook_.nameless_kinds();
  const bool may_gain = address.name.empty() || found.map().empty();
  const bool is_open = (may_gain && (nameless.contains("") || nameless.contains(address.kind))) ||
                       std::ranges::any_of(traces, [](const auto& it) { return it.second->fate == Trace::Fate::open; });
  if (is_open) {
    has_given_holes_ = true;
    const std::string place = concat(address.api_version, ' ', address.namespace_name, '/', address.name);
    return to_come("what earlier releases install", concat(address.kind, ' ', place), UnknownType::map)
        .sensitive_if(address.kind == "Secret");
  }
  return rewrite_found(address, outlook_.with_secrets_marked(address, found),
                       [&](const ObjectKey& key, const Value& object) {
                         const auto trace = traces.find(key);
                         if (trace == traces.end() || !trace->second->is_written()) return object;
                         Value foreseen = trace->second->foreseen();
                         has_given_holes_ = has_given_holes_ || has_holes(foreseen);
                         return foreseen;
                       });
}

bool Forecast::will_have_namespace(const std::string& name) {
  const Trace* trace = name == ensured_namespace_ ? nullptr : trace_of({.kind = "Namespace", .name = name});
  return trace != nullptr && trace->fate != Trace::Fate::deleted;
}

std::optional<std::string> Forecast::uid_of_namespace(std::string_view name) {
  std::optional<std::string> uid = real_.uid_of_namespace(name);
  return uid == "" && will_have_namespace(std::string(name)) ? std::nullopt : uid;
}

// By an object that the server's message names, or by making room among those of its kind.
bool Forecast::may_mend(const Address& address, std::string_view message, bool is_about_room) {
  const auto mends = [kind = address.kind, words = ascii_lower(replace_all(message, " ", "")), is_about_room](
                         const ObjectKey& key, const Trace& trace) {
    return changes_it(trace) && ((is_about_room && key.kind == kind) ||
                                 (contains(words, ascii_lower(key.kind)) && contains(words, key.name)));
  };
  return !traces_that(mends).empty();
}

bool Forecast::has_a_say(const release::Write& write, const release::Verdict& verdict) {
  const Address& address = write.address;
  const ObjectKey key = key_for(address);
  const auto* undecided = std::get_if<Undecided>(&verdict);
  if (undecided != nullptr && undecided->why == Undecided::Why::cannot_ask) return false;
  const Trace* own = trace_of(key);
  if ((own != nullptr && changes_it(*own)) || redefined_.contains({key.group, key.kind})) return true;

  if (undecided != nullptr) {
    if (undecided->why == Undecided::Why::missing_namespace) return will_have_namespace(key.namespace_name);
    return undecided->why == Undecided::Why::missing_object && may_mend(address, undecided->message, false);
  }
  if (std::holds_alternative<release::NotAllowed>(verdict)) {
    const auto empowers = [](const ObjectKey& it, const Trace& trace) {
      return changes_it(trace) && it.group == "rbac.authorization.k8s.io";
    };
    return will_have_namespace(key.namespace_name) || !traces_that(empowers).empty();
  }
  const auto* refused = std::get_if<Refused>(&verdict);
  const bool is_by_rules =
      refused != nullptr && (refused->by == Refused::By::admission || refused->by == Refused::By::capacity);
  if (!is_by_rules && !std::holds_alternative<release::Accepted>(verdict)) return false;
  if (is_by_rules && may_mend(address, refused->message, refused->by == Refused::By::capacity)) return true;

  if (!governors_) {
    governors_ = traces_that(
        [](const ObjectKey& it, const Trace& trace) { return changes_it(trace) && check::governs_admission(it); });
  }
  return std::ranges::any_of(*governors_, [&](const auto& governor) {
    const std::string& realm = governor.first.kind == "Namespace" ? governor.first.name : governor.first.namespace_name;
    return realm.empty() || realm == key.namespace_name;
  });
}

std::vector<release::Verdict> Forecast::dry_run(std::span<const release::Write> writes) {
  std::vector<release::Verdict> verdicts = real_.dry_run(writes);
  for (std::size_t i = 0; i < writes.size(); ++i) {
    if (!has_a_say(writes[i], verdicts[i])) continue;
    // A refusal may well stand, so the plan must say that it was not checked.
    const bool is_refused = std::holds_alternative<Refused>(verdicts[i]);
    verdicts[i] = Undecided{is_refused ? Undecided::Why::changed : Undecided::Why::awaited};
  }
  return verdicts;
}

}  // namespace chartplan::set
