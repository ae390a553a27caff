// The planner's cluster, read from an API server.
#pragma once

#include <memory>
#include <mutex>

#include "core/release/cluster.h"
#include "core/remote/cluster/api_client.h"
#include "core/remote/cluster/connection.h"
#include "core/remote/cluster/discovery.h"

namespace chartplan::remote {

class ClusterView final : public release::Cluster {
 public:
  ClusterView(ApiClient& api, DiscoveryCache& cache, Storage storage)
      : api_(&api), cache_(&cache), storage_(storage), opened_(cache.now()) {}

  const release::Discovery& discovery() override;
  std::vector<release::HistoryEntry> history(std::string_view namespace_name, std::string_view release_name) override;
  release::Record record(std::string_view namespace_name, std::string_view release_name, int revision) override;
  std::vector<Value> get(std::span<const release::Address> addresses) override;
  Value list(const release::Address& address) override;
  std::optional<std::string> uid_of_namespace(std::string_view name) override;
  std::vector<release::Verdict> dry_run(std::span<const release::Write> writes) override;

  std::vector<LabelledRevision> revisions_labelled(std::string_view key, std::string_view namespace_name);

 private:
  Value list_of_no_kind();
  const release::Resource* resource_of(const release::Address& address);
  Value object_in(const ApiReply& reply, const ApiRequest& request, const release::Address& address,
                  const release::Resource& resource) const;

  ApiClient* api_;
  DiscoveryCache* cache_;
  Storage storage_;
  DiscoveryCache::Moment opened_;

  std::timed_mutex mutex_;
  std::shared_ptr<const release::Discovery> discovery_;
};

}  // namespace chartplan::remote
