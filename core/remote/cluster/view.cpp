#include "core/remote/cluster/view.h"

#include <algorithm>
#include <charconv>

#include "core/base/strings.h"
#include "core/remote/cancellable_lock.h"
#include "core/remote/cluster/paging.h"
#include "core/remote/http/url.h"

namespace chartplan::remote {
namespace {

using release::Address;
using release::Resource;

constexpr std::string_view metadata_or_whole =
    "application/json;g=meta.k8s.io;v=v1;as=PartialObjectMetadataList,application/json";

// For the object, or for the collection if the address has no name.
ApiRequest request_for(const Address& address, const Resource& resource) {
  const bool is_in_namespace = resource.is_namespaced && !address.namespace_name.empty();
  ApiRequest request{.path = path_of_api(address.api_version), .is_sensitive = address.is_sensitive};
  if (is_in_namespace) append(request.path, "/namespaces/", http::percent_encode(address.namespace_name));
  append(request.path, '/', http::percent_encode(resource.plural));
  if (!address.name.empty()) append(request.path, '/', http::percent_encode(address.name));

  request.subject = address.name.empty() ? concat("the list of ", resource.plural) : address.kind;
  if (address.is_sensitive) {
    request.subject += " (sensitive)";
  } else {
    if (!address.name.empty()) append(request.subject, ' ', address.name);
    if (is_in_namespace) append(request.subject, " in namespace ", address.namespace_name);
  }
  return request;
}

// No object has such a name, and asking for it would read another path.
bool can_be_a_name(std::string_view name) {
  return !name.empty() && name != "." && name != ".." && name.find_first_of("/%") == std::string_view::npos;
}

bool can_exist(const Address& address, const Resource& resource) {
  return can_be_a_name(address.name) && (!resource.is_namespaced || can_be_a_name(address.namespace_name));
}

// Every cluster serves these two kinds, so reading a record need not wait for discovery.
ApiRequest request_in_storage(Storage storage, Address& address) {
  if (!can_be_a_name(address.namespace_name)) {
    throw Error(ErrorCode::invalid_request, "the release's namespace is not the name of a namespace");
  }
  address.api_version = "v1";
  address.kind = storage == Storage::secrets ? "Secret" : "ConfigMap";
  return request_for(address, {.plural = storage == Storage::secrets ? "secrets" : "configmaps"});
}

release::Revision revision_of(const Value& object) {
  const Value& metadata = object["metadata"];
  const std::string_view digits = metadata["labels"]["version"].string_or();
  release::Revision revision{.status = release::status_named(metadata["labels"]["status"].string_or())};
  if (std::from_chars(digits.begin(), digits.end(), revision.number).ptr != digits.end() || revision.number < 1) {
    throw Error(ErrorCode::release, "it is labelled as a record of Helm's, but its `version` label is not a revision",
                {.object = std::string(metadata["name"].string_or())});
  }
  return revision;
}

}  // namespace

const release::Discovery& ClusterView::discovery() {
  const auto lock = lock_unless_cancelled(mutex_);
  if (!discovery_) discovery_ = cache_->since(opened_);
  return *discovery_;
}

std::vector<release::Revision> ClusterView::history(std::string_view namespace_name, std::string_view release_name) {
  Address address{.namespace_name = std::string(namespace_name)};
  ApiRequest request = request_in_storage(storage_, address);
  append(request.path, "?labelSelector=", http::percent_encode(concat("owner=helm,name=", release_name)));
  request.subject = concat("the history of release ", release_name, " in namespace ", namespace_name);
  request.accept = metadata_or_whole;

  const Value records = read_collection(*api_, request);
  std::vector<release::Revision> revisions;
  for (const Value& object : records["items"].items()) revisions.push_back(revision_of(object));
  std::ranges::sort(revisions, {}, &release::Revision::number);
  return revisions;
}

release::Record ClusterView::record(std::string_view namespace_name, std::string_view release_name, int revision) {
  Address address{.namespace_name = std::string(namespace_name), .name = release::record_name(release_name, revision)};
  const ApiRequest request = request_in_storage(storage_, address);
  const Value object = object_in(api_->get(request), request, address);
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
    objects[places[i]] = object_in(replies[i], requests[i], addresses[places[i]]);
  }
  return objects;
}

Value ClusterView::list(const Address& address) {
  const Resource* resource = resource_of(address);
  if (resource == nullptr) return {};
  Address collection = address;
  collection.name.clear();
  Value list = read_collection(*api_, request_for(collection, *resource));
  for (const Value& item : list["items"].items()) {  // the server leaves these out of its own kinds
    if (!item.map().contains("kind")) item.map().set("kind", address.kind);
    if (!item.map().contains("apiVersion")) item.map().set("apiVersion", address.api_version);
  }
  return list;
}

const Resource* ClusterView::resource_of(const Address& address) {
  const release::Discovery& served = discovery();
  if (std::ranges::binary_search(served.unavailable, address.api_version)) {
    throw Error(ErrorCode::unreachable, concat("cannot read any ", address.kind, ": the API ", address.api_version,
                                               " is registered but does not answer; check its APIService"));
  }
  return served.find(address.api_version, address.kind);
}

Value ClusterView::object_in(const ApiReply& reply, const ApiRequest& request, const Address& address) const {
  if (reply.is_absent) return {};
  if (reply.status == 200 && reply.document["metadata"]["name"].string_or() == address.name) return reply.document;
  throw api_->failure(request, reply);
}

}  // namespace chartplan::remote
