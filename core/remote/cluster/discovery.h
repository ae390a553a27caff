// What a server serves, shared by every plan on one connection. Aggregated discovery takes three requests, and no
// parsing while the server says that nothing has changed. An older server is asked for each API version.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include "core/release/cluster.h"
#include "core/remote/cluster/api_client.h"

namespace chartplan::remote {

class DiscoveryCache {
 public:
  using Moment = std::uint64_t;

  explicit DiscoveryCache(ApiClient& api) : api_(&api) {}

  Moment now() const { return reads_begun_.load(); }

  // As read from the server after `moment`. Threads that ask together share one read.
  std::shared_ptr<const release::Discovery> since(Moment moment);

 private:
  void refresh();

  ApiClient* api_;
  std::atomic<Moment> reads_begun_ = 0;

  std::timed_mutex mutex_;
  Moment read_at_ = 0;
  std::shared_ptr<const release::Discovery> discovery_;
  std::array<ApiReply, 2> roots_;  // of /api and /apis, if they are aggregated
};

}  // namespace chartplan::remote
