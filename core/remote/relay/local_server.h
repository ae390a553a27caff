// Just enough of an HTTP server for one Go client on this machine: a request to a connection, each with its length.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/base/budget.h"
#include "core/base/worker.h"
#include "core/remote/process.h"

namespace chartplan::remote {

struct LocalRequest {
  std::string method;
  std::string path_and_query;
  std::string accept;
  std::string content_type;
  std::string body;
};

struct LocalReply {
  int status = 0;
  std::string content_type;
  std::string body;
};

class LocalServer {
 public:
  // It runs on many threads at once, and is cancelled when the server ends.
  using Answer = std::function<LocalReply(const LocalRequest& request)>;

  // Listens on loopback. Other users of the machine can connect too, so only a client that has proxy_url() is heard.
  explicit LocalServer(Answer answer);
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;
  ~LocalServer();

  std::string url() const { return "http://" + address_; }
  // Over plain HTTP, Kubernetes' client sends credentials to a proxy and to nothing else. So this is its own proxy.
  std::string proxy_url() const { return "http://chartplan:" + password_ + "@" + address_; }

 private:
  struct Exchange;

  void accept_all();
  void serve(const Descriptor& socket) const;

  Answer answer_;
  Limits limits_ = Budget::limits();
  std::string password_;
  Descriptor listener_;
  std::string address_;
  Cancellation has_ended_ = false;
  std::optional<Worker> acceptor_;
};

}  // namespace chartplan::remote
