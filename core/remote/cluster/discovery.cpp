#include "core/remote/cluster/discovery.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/remote/cancellable_lock.h"
#include "core/remote/cluster/paths.h"

namespace chartplan::remote {
namespace {

using release::Discovery;

constexpr std::string_view aggregated_or_plain =
    "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,"
    "application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json";

// Helm counts the kind of a subresource, such as apps/v1/Scale, among the capabilities too.
void add_capability(Discovery& discovery, const std::string& api_version, std::string_view kind) {
  if (!kind.empty()) discovery.api_versions.push_back(concat(api_version, '/', kind));
}

void add_resource(Discovery& discovery, const std::string& api_version, std::string_view kind, std::string_view plural,
                  bool is_namespaced) {
  add_capability(discovery, api_version, kind);
  if (kind.empty() || contains(plural, "/")) return;
  discovery.resources[api_version].emplace(kind, release::Resource{std::string(plural), is_namespaced});
}

void add_aggregated(Discovery& discovery, std::string_view group, const Value& version) {
  const std::string api_version = concat(group, group.empty() ? "" : "/", version["version"].string_or());
  if (version["freshness"].string_or() == "Stale") {
    discovery.unavailable.push_back(api_version);
    return;
  }
  discovery.api_versions.push_back(api_version);
  discovery.resources.try_emplace(api_version);
  for (const Value& resource : version["resources"].items()) {
    add_resource(discovery, api_version, resource["responseKind"]["kind"].string_or(), resource["resource"].string_or(),
                 resource["scope"].string_or() == "Namespaced");
    for (const Value& subresource : resource["subresources"].items()) {
      add_capability(discovery, api_version, subresource["responseKind"]["kind"].string_or());
    }
  }
}

// The API versions that a plain reply of /api or /apis lists.
std::vector<std::string> listed_versions(const Value& root) {
  std::vector<std::string> versions;
  for (const Value& version : root["versions"].items()) versions.emplace_back(version.string_or());
  for (const Value& group : root["groups"].items()) {
    for (const Value& version : group["versions"].items()) versions.emplace_back(version["groupVersion"].string_or());
  }
  return versions;
}

void add_one_by_one(Discovery& discovery, const std::vector<std::string>& versions, ApiClient& api) {
  std::vector<ApiRequest> requests;
  for (const std::string& version : versions) {
    requests.push_back({.path = path_of_api(version), .subject = concat("the API ", version), .is_optional = true});
  }
  const std::vector<ApiReply> replies = api.get_all(requests);
  for (std::size_t i = 0; i < versions.size(); ++i) {
    discovery.api_versions.push_back(versions[i]);
    if (replies[i].status != 200 || replies[i].document["kind"].string_or() != "APIResourceList") {
      // As for Helm, a group that is down, gone or closed to us fails only those who need it.
      if (versions[i] == "v1" || replies[i].status == 401) throw api.failure(requests[i], replies[i]);
      discovery.unavailable.push_back(versions[i]);
      continue;
    }
    discovery.resources.try_emplace(versions[i]);
    for (const Value& resource : replies[i].document["resources"].items()) {
      const Value& namespaced = resource["namespaced"];
      add_resource(discovery, versions[i], resource["kind"].string_or(), resource["name"].string_or(),
                   namespaced.is_bool() && namespaced.boolean());
    }
  }
}

bool is_aggregated(const ApiReply& root) { return root.document["kind"].string_or() == "APIGroupDiscoveryList"; }

void add_root(Discovery& discovery, const ApiRequest& request, const ApiReply& root, ApiClient& api) {
  const std::string_view kind = root.document["kind"].string_or();
  if (root.status == 200 && is_aggregated(root)) {
    for (const Value& group : root.document["items"].items()) {
      for (const Value& version : group["versions"].items()) {
        add_aggregated(discovery, group["metadata"]["name"].string_or(), version);
      }
    }
  } else if (root.status == 200 && (kind == "APIVersions" || kind == "APIGroupList")) {
    add_one_by_one(discovery, listed_versions(root.document), api);
  } else {
    throw api.failure(request, root);
  }
}

void sort_names(std::vector<std::string>& names) {
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

}  // namespace

std::shared_ptr<const Discovery> DiscoveryCache::since(Moment moment) {
  const auto lock = lock_unless_cancelled(mutex_);
  if (read_at_ <= moment) {
    const Moment begun = ++reads_begun_;
    refresh();
    read_at_ = begun;
  }
  return discovery_;
}

void DiscoveryCache::refresh() {
  const std::string accept(aggregated_or_plain);
  const std::array<ApiRequest, 3> requests = {{
      {.path = "/api", .subject = "the list of core APIs", .accept = accept, .etag = roots_[0].etag},
      {.path = "/apis", .subject = "the list of APIs", .accept = accept, .etag = roots_[1].etag},
      {.path = "/version", .subject = "the cluster's version"},
  }};
  std::vector<ApiReply> replies = api_->get_all(requests);
  const Value& version = replies[2].document;
  Discovery found{.git_version = std::string(version["gitVersion"].string_or()),
                  .major = std::string(version["major"].string_or()),
                  .minor = std::string(version["minor"].string_or())};
  if (replies[2].status != 200 || found.git_version.empty()) throw api_->failure(requests[2], replies[2]);
  const auto is_unchanged = [&](std::size_t i) { return replies[i].status == 304 && !requests.at(i).etag.empty(); };
  if (is_unchanged(0) && is_unchanged(1) && found.git_version == discovery_->git_version) return;

  for (std::size_t i = 0; i < roots_.size(); ++i) {
    if (is_unchanged(i)) replies[i] = roots_.at(i);
    add_root(found, requests.at(i), replies[i], *api_);
  }
  // With no kinds at all, every object would seem absent.
  if (!found.resources.contains("v1")) throw api_->failure(requests[0], replies[0]);
  sort_names(found.api_versions);
  sort_names(found.unavailable);
  discovery_ = std::make_shared<const Discovery>(std::move(found));
  for (std::size_t i = 0; i < roots_.size(); ++i) roots_.at(i) = is_aggregated(replies[i]) ? replies[i] : ApiReply();
}

}  // namespace chartplan::remote
