#include "core/remote/kubeconfig/access.h"

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan::remote {
namespace {

template <typename Setting>
void take_if_set(Access& access, const Access& upper, Setting Access::* setting) {
  if (!(upper.*setting).empty()) access.*setting = upper.*setting;
}

void require_setting(bool holds, std::string_view complaint) {
  if (!holds) throw Error(ErrorCode::kubeconfig, concat("the cluster's configuration ", complaint));
}

void check_pem(const Pem& pem, std::string_view name) {
  require_setting(pem.data.empty() || pem.file.empty(), concat("has both ", name, " and ", name, "-data; keep one"));
}

void check_plugin(const ExecPlugin& plugin) {
  require_setting(!plugin.command.empty(), "has an exec plugin with no command");
  require_setting(plugin.api_version == "client.authentication.k8s.io/v1" ||
                      plugin.api_version == "client.authentication.k8s.io/v1beta1",
                  "has an exec plugin whose apiVersion is not client.authentication.k8s.io/v1 or v1beta1");
  const std::string& mode = plugin.interactive_mode;
  require_setting(mode.empty() || mode == "Never" || mode == "IfAvailable" || mode == "Always",
                  "has an exec plugin whose interactiveMode is not Never, IfAvailable or Always");
}

}  // namespace

bool Access::has_credentials() const {
  return !token.empty() || !token_file.empty() || !username.empty() || !client_certificate.empty() || exec || oidc;
}

void overlay(Access& access, const Access& upper) {
  // Some settings make sense only beside the one that is being replaced.
  if (!upper.server.empty()) access.tls_server_name.clear();
  if (!upper.token.empty()) access.token_file.clear();
  if (upper.insecure_skip_tls_verify || !upper.certificate_authority.empty()) {
    access.insecure_skip_tls_verify = upper.insecure_skip_tls_verify;
    access.certificate_authority = upper.certificate_authority;
  }
  for (const auto setting :
       {&Access::server, &Access::tls_server_name, &Access::proxy_url, &Access::token, &Access::token_file,
        &Access::username, &Access::password, &Access::as_user, &Access::as_uid, &Access::namespace_name}) {
    take_if_set(access, upper, setting);
  }
  take_if_set(access, upper, &Access::client_certificate);
  take_if_set(access, upper, &Access::client_key);
  take_if_set(access, upper, &Access::as_groups);
  take_if_set(access, upper, &Access::as_extra);
  if (upper.exec) access.exec = upper.exec;
  if (upper.oidc) access.oidc = upper.oidc;
  if (!access.token.empty() || !access.token_file.empty() || !access.username.empty()) access.oidc.reset();
}

void check_access(const Access& access) {
  require_setting(!access.server.empty(), "names no server");
  check_pem(access.certificate_authority, "certificate-authority");
  check_pem(access.client_certificate, "client-certificate");
  check_pem(access.client_key, "client-key");
  require_setting(!access.insecure_skip_tls_verify || access.certificate_authority.empty(),
                  "has both a certificate authority and insecure-skip-tls-verify; keep one");
  require_setting(access.client_certificate.empty() || !access.client_key.empty(),
                  "has a client certificate but no client key");
  require_setting(access.username.empty() || (access.token.empty() && access.token_file.empty()),
                  "has both a token and a username; keep one");
  require_setting(
      !access.as_user.empty() || (access.as_uid.empty() && access.as_groups.empty() && access.as_extra.empty()),
      "impersonates a group, a uid or extra fields, but no user");
  if (access.exec) check_plugin(*access.exec);
}

}  // namespace chartplan::remote
