#include "core/remote/cluster/connection.h"

#include "core/remote/cluster/view.h"
#include "core/remote/relay/relay.h"

namespace chartplan::remote {

Connection::Connection(const ClusterSettings& settings)
    : storage_(settings.storage), host_reads_(settings.transport), host_writes_(settings.write_transport) {
  const Access access = access_for(settings);
  default_namespace_ = access.namespace_name.empty() ? "default" : access.namespace_name;
  if (!settings.transport) access_ = access;
  api_ = std::make_unique<ApiClient>(access, settings);
  discovery_ = std::make_unique<DiscoveryCache>(*api_);
}

Connection::~Connection() = default;

std::unique_ptr<Relay> Connection::relay() const {
  if (host_writes_) return std::make_unique<Relay>(host_reads_, host_writes_);
  throw Error(ErrorCode::invalid_request,
              "was opened with a function that only reads. For an apply, open it with one that writes as well",
              {.field = "cluster"});
}

std::unique_ptr<release::Cluster> Connection::view() {
  return std::make_unique<ClusterView>(*api_, *discovery_, storage_);
}

std::vector<LabelledRevision> Connection::revisions_labelled(std::string_view key, std::string_view namespace_name) {
  return ClusterView(*api_, *discovery_, storage_).revisions_labelled(key, namespace_name);
}

}  // namespace chartplan::remote
