#include "core/remote/cluster/connection.h"

#include "core/remote/cluster/view.h"

namespace chartplan::remote {

Connection::Connection(const ClusterSettings& settings) : storage_(settings.storage) {
  const Access access = access_for(settings);
  default_namespace_ = access.namespace_name.empty() ? "default" : access.namespace_name;
  if (!settings.transport) access_ = access;
  api_ = std::make_unique<ApiClient>(access, settings);
  discovery_ = std::make_unique<DiscoveryCache>(*api_);
}

Connection::~Connection() = default;

std::unique_ptr<release::Cluster> Connection::view() {
  return std::make_unique<ClusterView>(*api_, *discovery_, storage_);
}

}  // namespace chartplan::remote
