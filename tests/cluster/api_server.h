// A real kube-apiserver with its etcd, started for the first test that asks and shared by the rest.
// It calls admission webhooks, so a test may register only those on loopback.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "core/remote/http/client.h"
#include "core/remote/kubeconfig/access.h"
#include "core/value/value.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace chartplan::testing {

class ApiServer {
 public:
  static ApiServer& shared();

  // One of the files that tests/support/local-cluster lists, or "kubeconfig".
  std::string file(std::string_view name) const;
  std::string token(std::string_view user) const;

  // The address and the certificate to trust, with no credentials.
  remote::Access anonymous() const;

  // As the administrator.
  remote::http::Request request(std::string_view path) const;
  void create(std::string_view path, const std::vector<std::string>& objects);
  remote::http::Response send(const remote::http::Request& request) { return client_.send(request); }
  // A real write. These give the reply, be it the object or a Status.
  Value write(std::string_view method, std::string_view path, std::string_view content_type, const Value& body);
  // Server-side, and by force. The name defaults to the end of the path. Throws if it fails.
  Value apply(std::string_view path, std::string_view yaml, std::string_view manager = "test");
  void remove(std::string_view path);

  // The URI of each request so far that was not a read, according to the audit log.
  std::vector<std::string> audited_writes() const;

 private:
  ApiServer();

  Scratch scratch_;
  Process process_;
  std::string folder_;
  remote::Access admin_;
  remote::http::Client client_;
};

// The server acts on a definition, a policy or a role some time after it has stored it.
template <typename Condition>
bool eventually(Condition condition) {
  for (int i = 0; i < 600; ++i) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

}  // namespace chartplan::testing
