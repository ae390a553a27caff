// An API server's address and the credentials for it: what one context of a kubeconfig comes to. Empty means not set.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace chartplan::remote {

// PEM text, given in place or by the path of its file.
struct Pem {
  std::string data;
  std::string file;

  bool empty() const { return data.empty() && file.empty(); }
};

// A program that prints credentials, by Kubernetes' ExecCredential protocol.
struct ExecPlugin {
  std::string api_version;
  std::string command;
  std::vector<std::string> arguments;
  std::vector<std::pair<std::string, std::string>> environment;
  std::string install_hint;
  std::string interactive_mode;  // "Never", "IfAvailable" or "Always"
  bool provide_cluster_info = false;
};

class OidcLogin;

struct Access {
  std::string server;
  Pem certificate_authority;  // with none, the system's are trusted
  bool insecure_skip_tls_verify = false;
  std::string tls_server_name;
  std::string proxy_url;      // with none, HTTPS_PROXY and NO_PROXY apply
  std::string plugin_config;  // JSON that the cluster's entry holds for exec plugins

  std::string token;
  std::string token_file;  // read again for each batch of requests, since such tokens rotate
  std::string username;
  std::string password;
  Pem client_certificate;
  Pem client_key;
  std::optional<ExecPlugin> exec;
  std::shared_ptr<OidcLogin> oidc;  // stands in for a token; all copies share it, so that it is refreshed once

  // Impersonation
  std::string as_user;
  std::string as_uid;
  std::vector<std::string> as_groups;
  std::vector<std::pair<std::string, std::string>> as_extra;

  std::string namespace_name;

  bool has_credentials() const;
};

// Lays what is set in `upper` over `access`, as kubectl's flags lie over its kubeconfig.
void overlay(Access& access, const Access& upper);

// Throws `kubeconfig` if there is no server, or if settings contradict each other.
void check_access(const Access& access);

}  // namespace chartplan::remote
