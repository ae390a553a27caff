#include "core/remote/cluster/view.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/base/strings.h"
#include "core/remote/cancellable_lock.h"
#include "core/remote/cluster/paging.h"
#include "core/remote/cluster/paths.h"
#include "core/remote/cluster/verdict.h"
#include "core/remote/http/url.h"
#include "core/value/marks.h"

namespace chartplan::remote {
namespace {

using release::Address;
using release::Resource;

constexpr std::string_view metadata_or_whole =
    "application/json;g=meta.k8s.io;v=v1;as=PartialObjectMetadataList,application/json";

// For the object, or for the collection if the address has no name.
ApiRequest request_for(const Address& address, const Resource& resource) {
  const bool is_in_namespace = resource.is_namespaced && !address.namespace_name.empty();
  ApiRequest request{.path = path_of(address, resource), .is_sensitive = address.is_sensitive};
  request.subject = address.name.empty() ? concat("the list of ", resource.plural) : address.kind;
  if (address.is_sensitive) {
    request.subject += " (sensitive)";
  } else {
    if (!address.name.empty()) append(request.subject, ' ', address.name);
    if (is_in_namespace) append(request.subject, " in namespace ", address.namespace_name);
  }
  return request;
}

bool can_exist(const Address& address, const Resource& resource) {
  return can_be_a_name(address.name) && (!resource.is_namespaced || can_be_a_name(address.namespace_name));
}

// Every cluster serves these two kinds, so reading a record need not wait for discovery.
Resource resource_in(Storage storage) { return {.plural = storage == Storage::secrets ? "secrets" : "configmaps"}; }

ApiRequest request_in_storage(Storage storage, Address& address) {
  if (!can_be_a_name(address.namespace_name)) {
    throw Error(ErrorCode::invalid_request, "the release's namespace is not the name of a namespace");
  }
  address.api_version = "v1";
  address.kind = storage == Storage::secrets ? "Secret" : "ConfigMap";
  return request_for(address, resource_in(storage));
}

release::HistoryEntry revision_of(const Value& object) {
  const Value& metadata = object["metadata"];
  const std::string_view digits = metadata["labels"]["version"].string_or();
  release::HistoryEntry revision{.status = release::status_named(metadata["labels"]["status"].string_or()),
                                 .record_uid = std::string(metadata["uid"].string_or())};
  if (std::from_chars(digits.begin(), digits.end(), revision.number).ptr != digits.end() || revision.number < 1) {
    throw Error(ErrorCode::release, "it is labelled as a record of Helm's, but its `version` label is not a revision",
                {.object = std::string(metadata["name"].string_or())});
  }
  return revision;
}

// A Status need not say what is missing. Where it does, most servers name the resource, and some the kind.
bool is_about_another(const Value& status, const Address& address, const Resource& resource) {
  const std::string_view name = status["details"]["name"].string_or();
  const std::string kind = ascii_lower(status["details"]["kind"].string_or());
  return (!name.empty() && name != address.name) ||
         (!kind.empty() && kind != resource.plural && kind != ascii_lower(address.kind));
}

// An older server may ignore dryRun, and keep what it is sent.
constexpr int first_minor_with_dry_runs = 18;

std::optional<release::Verdict> verdict_without_asking(const release::Write& write, const release::Discovery& served) {
  using release::Undecided;
  const Address& address = write.address;
  if (served.minor_number() < first_minor_with_dry_runs)
    return Undecided{Undecided::Why::cannot_ask, "the server is too old for dry runs"};
  if (has_holes(write.body)) return Undecided{Undecided::Why::unknown_value, "part of it is not known yet"};
  if (std::ranges::binary_search(served.unavailable, address.api_version)) {
    return Undecided{Undecided::Why::server, concat("the API ", address.api_version, " does not answer")};
  }
  const Resource* resource = served.find(address.api_version, address.kind);
  if (resource == nullptr) {
    return Undecided{Undecided::Why::missing_kind, concat(address.api_version, ' ', address.kind, " is not served")};
  }
  const bool needs_name = write.verb != release::Write::Verb::create;
  if ((needs_name && !can_be_a_name(address.name)) ||
      (resource->is_namespaced && !can_be_a_name(address.namespace_name))) {
    return release::Refused{.by = release::Refused::By::helm,
                            .message = "a name or a namespace may not be empty, `.` or `..`, or hold `/` or `%`"};
  }
  return std::nullopt;
}

bool is_lack_of_reply(const Error& error) {
  return error.code() == ErrorCode::unreachable || error.code() == ErrorCode::tls ||
         error.code() == ErrorCode::bad_reply;
}

}  // namespace

const release::Discovery& ClusterView::discovery() {
  const auto lock = lock_unless_cancelled(mutex_);
  if (!discovery_) discovery_ = cache_->since(opened_);
  return *discovery_;
}

std::vector<release::HistoryEntry> ClusterView::history(std::string_view namespace_name,
                                                        std::string_view release_name) {
  Address address{.namespace_name = std::string(namespace_name)};
  ApiRequest request = request_in_storage(storage_, address);
  append(request.path, "?labelSelector=", http::percent_encode(concat("owner=helm,name=", release_name)));
  request.subject = concat("the history of release ", release_name, " in namespace ", namespace_name);
  request.accept = metadata_or_whole;

  const Value records = read_collection(*api_, request);
  std::vector<release::HistoryEntry> revisions;
  for (const Value& object : records["items"].items()) revisions.push_back(revision_of(object));
  std::ranges::sort(revisions, {}, &release::HistoryEntry::number);
  return revisions;
}

std::vector<LabelledRevision> ClusterView::revisions_labelled(std::string_view key, std::string_view namespace_name) {
  ApiRequest request =
      request_for({.api_version = "v1", .namespace_name = std::string(namespace_name)}, resource_in(storage_));
  append(request.path, "?labelSelector=", http::percent_encode(concat("owner=helm,", key)));
  request.accept = metadata_or_whole;

  const Value records = read_collection(*api_, request);
  std::vector<LabelledRevision> revisions;
  for (const Value& object : records["items"].items()) {
    const Value& labels = object["metadata"]["labels"];
    const release::HistoryEntry entry = revision_of(object);
    revisions.push_back({.namespace_name = std::string(object["metadata"]["namespace"].string_or()),
                         .release_name = std::string(labels["name"].string_or()),
                         .number = entry.number,
                         .status = entry.status,
                         .label = std::string(labels[key].string_or())});
  }
  std::ranges::stable_sort(revisions, {}, &LabelledRevision::number);
  return revisions;
}

release::Record ClusterView::record(std::string_view namespace_name, std::string_view release_name, int revision) {
  Address address{.namespace_name = std::string(namespace_name), .name = release::record_name(release_name, revision)};
  const ApiRequest request = request_in_storage(storage_, address);
  const Value object = object_in(api_->get(request), request, address, resource_in(storage_));
  if (object.is_nil()) {
    throw Error(ErrorCode::release, concat("revision ", revision, " of release ", release_name,
                                           " is gone; is Helm at work on the release right now?"));
  }
  return release::decode_record(object);
}

std::vector<Value> ClusterView::get(std::span<const Address> addresses) {
  std::vector<ApiRequest> requests;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < addresses.size(); ++place) {
    const Resource* resource = resource_of(addresses[place]);
    if (resource == nullptr || !can_exist(addresses[place], *resource)) continue;
    requests.push_back(request_for(addresses[place], *resource));
    places.push_back(place);
  }
  const std::vector<ApiReply> replies = api_->get_all(requests);
  std::vector<Value> objects(addresses.size());
  for (std::size_t i = 0; i < replies.size(); ++i) {
    const Address& address = addresses[places[i]];
    objects[places[i]] = object_in(replies[i], requests[i], address, *resource_of(address));
  }
  return objects;
}

Value ClusterView::list(const Address& address) {
  const Resource* resource = resource_of(address);
  if (resource == nullptr) return discovery().resources.contains(address.api_version) ? list_of_no_kind() : Value();
  Address collection = address;
  collection.name.clear();
  Value list = read_collection(*api_, request_for(collection, *resource));
  for (const Value& item : list["items"].items()) {  // the server leaves these out of its own kinds
    if (!item.map().contains("kind")) item.map().set("kind", address.kind);
    if (!item.map().contains("apiVersion")) item.map().set("apiVersion", address.api_version);
  }
  return list;
}

// Helm asks for a resource with no group, version or name, which is /api, and takes the reply for a list.
Value ClusterView::list_of_no_kind() {
  const ApiRequest request{.path = "/api", .subject = "the list of core APIs"};
  const ApiReply reply = api_->get(request);
  if (reply.status != 200 || !reply.document.is_map()) throw api_->failure(request, reply);
  reply.document.map().set("items", Value::of_list());
  return reply.document;
}

std::optional<std::string> ClusterView::uid_of_namespace(std::string_view name) {
  Address address{.api_version = "v1", .kind = "Namespace", .name = std::string(name)};
  const Resource resource{.plural = "namespaces", .is_namespaced = false};
  if (!can_exist(address, resource)) return "";
  address.is_sensitive = true;  // a chart may have made the name of a secret
  const ApiRequest request = request_for(address, resource);
  try {
    const Value object = object_in(api_->get(request), request, address, resource);
    const std::string_view uid = object["metadata"]["uid"].string_or();
    return uid.empty() && !object.is_nil() ? std::nullopt : std::optional<std::string>(uid);
  } catch (const Error& error) {
    // A host that does its own reads may have no other way to forbid one than to fail it.
    if (error.code() == ErrorCode::forbidden || (api_->is_the_hosts() && is_lack_of_reply(error))) return std::nullopt;
    throw;
  }
}

std::vector<release::Verdict> ClusterView::dry_run(std::span<const release::Write> writes) {
  if (!api_->takes_dry_runs()) return Cluster::dry_run(writes);
  std::vector<release::Verdict> verdicts(writes.size());
  std::vector<DryRun> dry_runs;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < writes.size(); ++place) {
    if (auto verdict = verdict_without_asking(writes[place], discovery())) {
      verdicts[place] = std::move(*verdict);
    } else {
      dry_runs.emplace_back(writes[place], *resource_of(writes[place].address));
      places.push_back(place);
    }
  }
  try {
    const std::vector<ApiReply> replies = api_->try_all(dry_runs);
    for (std::size_t i = 0; i < replies.size(); ++i) verdicts[places[i]] = verdict_of(replies[i], writes[places[i]]);
  } catch (const Error& error) {
    if (!is_lack_of_reply(error)) throw;
    for (const std::size_t place : places) {
      verdicts[place] = release::Undecided{release::Undecided::Why::server, error.message()};
    }
  }
  return verdicts;
}

const Resource* ClusterView::resource_of(const Address& address) {
  const release::Discovery& served = discovery();
  if (std::ranges::binary_search(served.unavailable, address.api_version)) {
    throw Error(ErrorCode::unreachable, concat("cannot read any ", address.kind, ": the API ", address.api_version,
                                               " is registered but does not answer; check its APIService"));
  }
  return served.find(address.api_version, address.kind);
}

Value ClusterView::object_in(const ApiReply& reply, const ApiRequest& request, const Address& address,
                             const Resource& resource) const {
  if (reply.is_absent && !is_about_another(reply.document, address, resource)) return {};
  if (reply.status == 200 && reply.document["metadata"]["name"].string_or() == address.name) return reply.document;
  throw api_->failure(request, reply);
}

}  // namespace chartplan::remote
