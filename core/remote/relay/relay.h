// Helm's way to a cluster that only the host can reach: it is pointed here, and the host sends each of its requests.
#pragma once

#include "core/remote/cluster/settings.h"
#include "core/remote/relay/local_server.h"

namespace chartplan::remote {

class Relay {
 public:
  // Both are called from many threads at once, until the relay ends. A cancellation of the apply does not end them,
  // since Helm then has a failure to record.
  Relay(HostTransport read, HostWriteTransport write);

  // It holds a credential, which is good for as long as the relay lasts.
  Access access() const;

 private:
  LocalServer server_;
};

}  // namespace chartplan::remote
