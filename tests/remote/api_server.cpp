#include "tests/remote/api_server.h"

#include <stdexcept>
#include <thread>

#include "core/base/file.h"
#include "core/base/strings.h"
#include "core/remote/cluster/settings.h"
#include "tests/support/helm.h"

namespace chartplan::testing {

ApiServer& ApiServer::shared() {
  static ApiServer server;
  return server;
}

ApiServer::ApiServer()
    : process_({.arguments = {"tests/support/local-cluster", "sh", "-c", "dirname \"$KUBECONFIG\"; sleep 3600"},
                .environment = {{"TMPDIR", scratch_.path()}, {"CHARTPLAN_TOOLS", tool_path("")}}}) {
  while (!process_.out().ends_with('\n')) {
    if (!process_.is_running()) throw std::runtime_error(process_.err());
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  folder_ = trim_space(process_.out());
  admin_ = remote::access_for({.kubeconfig_paths = {file("kubeconfig")}});
}

std::string ApiServer::file(std::string_view name) const { return concat(folder_, '/', name); }

std::string ApiServer::token(std::string_view user) const {
  return std::string(trim_space(read_file(file(concat(user, ".token")))));
}

remote::Access ApiServer::anonymous() const {
  return {.server = admin_.server, .certificate_authority = admin_.certificate_authority};
}

remote::http::Request ApiServer::request(std::string_view path) const {
  return {.url = concat(admin_.server, path),
          .headers = {{"Authorization", concat("Bearer ", admin_.token)}},
          .tls = {.authority = admin_.certificate_authority.data}};
}

void ApiServer::create(std::string_view path, const std::vector<std::string>& objects) {
  std::vector<remote::http::Request> posts;
  for (const std::string& json : objects) {
    posts.push_back(request(path));
    posts.back().headers.emplace_back("Content-Type", "application/json");
    posts.back().post_body = json;
  }
  for (const remote::http::Response& response : client_.send_all(posts)) {
    if (!response.is_success()) throw std::runtime_error(response.body);
  }
}

}  // namespace chartplan::testing
