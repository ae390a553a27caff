#include "tests/cluster/api_server.h"

#include <stdexcept>
#include <thread>

#include "core/base/file.h"
#include "core/base/strings.h"
#include "core/remote/cluster/settings.h"
#include "core/yaml/yaml.h"
#include "tests/support/helm.h"

namespace chartplan::testing {

ApiServer& ApiServer::shared() {
  static ApiServer server;
  return server;
}

ApiServer::ApiServer()
    : process_({.arguments = {"tests/support/local-cluster", "sh", "-c", "dirname \"$KUBECONFIG\"; sleep 3600"},
                .environment = {{"TMPDIR", scratch_.path()},
                                {"CHARTPLAN_TOOLS", tool_path("")},
                                {"LOCAL_CLUSTER_AUDIT", "1"},
                                {"LOCAL_CLUSTER_WEBHOOKS", "1"}}}) {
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
    posts.back().body = json;
  }
  for (const remote::http::Response& response : client_.send_all(posts)) {
    if (!response.is_success()) throw std::runtime_error(response.body);
  }
}

Value ApiServer::write(std::string_view method, std::string_view path, std::string_view content_type,
                       const Value& body) {
  remote::http::Request outgoing = request(path);
  outgoing.headers.emplace_back("Content-Type", content_type);
  outgoing.body = yaml::write_json(body);
  outgoing.body_method = method;
  outgoing.patience.attempts = 1;
  return yaml::read_json(send(outgoing).body, yaml::JsonNumbers::keep_integers);
}

Value ApiServer::apply(std::string_view path, std::string_view yaml, std::string_view manager) {
  const Value object = yaml::read(yaml);
  if (object["metadata"].is_nil()) object.map().set("metadata", Value::of_map());
  if (object["metadata"]["name"].is_nil()) object["metadata"].map().set("name", split(path, "/").back());
  Value reply =
      write("PATCH", concat(path, "?force=true&fieldManager=", manager), "application/apply-patch+yaml", object);
  if (reply["kind"].string_or() == "Status") throw std::runtime_error(std::string(reply["message"].string_or()));
  return reply;
}

void ApiServer::remove(std::string_view path) {
  write("DELETE", path, "application/json", yaml::read("propagationPolicy: Background"));
}

std::vector<std::string> ApiServer::audited_writes() const {
  const std::string log = read_file(file("audit.log"));
  std::vector<std::string> uris;
  for (const std::string_view line : split(log, "\n")) {
    if (!line.empty()) uris.emplace_back(yaml::read_json(line)["requestURI"].string());
  }
  return uris;
}

}  // namespace chartplan::testing
