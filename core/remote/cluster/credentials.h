// What a request to the API server carries to say who asks. Files are read afresh each time, since tokens and
// certificates rotate. An exec plugin runs once for all threads, and again when its credential expires or is rejected.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "core/remote/cluster/exec_plugin.h"
#include "core/remote/http/message.h"
#include "core/remote/kubeconfig/access.h"

namespace chartplan::remote {

struct Proof {
  http::Tls tls;
  http::Headers headers;
  std::string secret;  // the token or password in the headers, to be struck from whatever the server says
  int plugin_run = 0;  // which run of the exec plugin it came from, or zero
};

class Credentials {
 public:
  explicit Credentials(Access access) : access_(std::move(access)) {}

  Proof current();

  // After a 401. True if another proof can be had.
  bool reject(const Proof& proof);

 private:
  std::string bearer_token() const;
  void add_from_plugin(Proof& proof);

  const Access access_;
  std::timed_mutex mutex_;
  std::optional<PluginCredential> from_plugin_;
  int plugin_runs_ = 0;
};

}  // namespace chartplan::remote
