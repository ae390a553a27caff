// A set of open connections, and the loop that runs requests over them and repeats those that deserve it.
// One thread uses it at a time.
#pragma once

#include <span>
#include <vector>

#include "core/remote/http/libcurl.h"
#include "core/remote/http/message.h"

namespace chartplan::remote::http {

class Session {
 public:
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  std::vector<Response> run(std::span<const Request> requests);

 private:
  void open();
  void stop_sharing();

  bool may_share_ = true;
  CURLM* multi_ = nullptr;
};

}  // namespace chartplan::remote::http
