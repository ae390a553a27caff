// A real kube-apiserver with its etcd, started for the first test that asks and shared by the rest.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/remote/http/client.h"
#include "core/remote/kubeconfig/access.h"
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

 private:
  ApiServer();

  Scratch scratch_;
  Process process_;
  std::string folder_;
  remote::Access admin_;
  remote::http::Client client_;
};

}  // namespace chartplan::testing
