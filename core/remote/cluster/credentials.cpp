#include "core/remote/cluster/credentials.h"

#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/remote/cancellable_lock.h"
#include "core/remote/http/url.h"
#include "core/remote/kubeconfig/named_file.h"
#include "core/remote/kubeconfig/oidc.h"

namespace chartplan::remote {
namespace {

std::string read_pem(const Pem& pem, std::string_view role) {
  if (pem.empty()) return {};
  std::string text = pem.file.empty() ? pem.data : read_named_file(pem.file, role);
  if (!contains(text, "-----BEGIN ")) {
    throw Error(ErrorCode::kubeconfig, concat("the ", role, " is not PEM; is it still in base64?"), {.file = pem.file});
  }
  return text;
}

http::Headers impersonation(const Access& access) {
  http::Headers headers;
  if (!access.as_user.empty()) headers.emplace_back("Impersonate-User", access.as_user);
  if (!access.as_uid.empty()) headers.emplace_back("Impersonate-Uid", access.as_uid);
  for (const std::string& group : access.as_groups) headers.emplace_back("Impersonate-Group", group);
  for (const auto& [key, value] : access.as_extra) {
    headers.emplace_back(concat("Impersonate-Extra-", http::percent_encode(key)), value);
  }
  return headers;
}

void authorize(Proof& proof, std::string_view scheme, std::string_view secret) {
  if (secret.empty()) return;
  proof.secret = secret;
  proof.headers.emplace_back("Authorization", concat(scheme, ' ', secret));
}

bool has_expired(const PluginCredential& credential) {
  using std::chrono::seconds;
  return credential.expiry && *credential.expiry <= std::chrono::floor<seconds>(std::chrono::system_clock::now());
}

}  // namespace

Proof Credentials::current() {
  Proof proof{.tls = {.authority = read_pem(access_.certificate_authority, "certificate authority"),
                      .certificate = read_pem(access_.client_certificate, "client certificate"),
                      .key = read_pem(access_.client_key, "client key"),
                      .server_name = access_.tls_server_name,
                      .skip_verify = access_.insecure_skip_tls_verify},
              .headers = impersonation(access_)};
  if (access_.username.empty()) {
    authorize(proof, "Bearer", trim_space(bearer_token()));
  } else {
    authorize(proof, "Basic", to_base64(concat(access_.username, ':', access_.password)));
  }
  // As in client-go, a plugin is the last resort.
  if (access_.exec && proof.secret.empty() && proof.tls.certificate.empty()) add_from_plugin(proof);
  return proof;
}

// The file wins while it can be read.
std::string Credentials::bearer_token() const {
  if (access_.oidc) return access_.oidc->id_token();
  if (access_.token_file.empty()) return access_.token;
  try {
    std::string token = read_named_file(access_.token_file, "token file");
    if (trim_space(token).empty()) throw Error(ErrorCode::kubeconfig, "the token file is empty");
    return token;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kubeconfig) throw;
    if (!access_.token.empty()) return access_.token;
    throw Error(error.code(), error.message());  // with no path: a short token looks just like one
  }
}

void Credentials::add_from_plugin(Proof& proof) {
  const auto lock = lock_unless_cancelled(mutex_);
  if (!from_plugin_ || has_expired(*from_plugin_)) {
    from_plugin_ = run_exec_plugin(access_, proof.tls.authority);
    ++plugin_runs_;
  }
  authorize(proof, "Bearer", from_plugin_->token);
  proof.tls.certificate = from_plugin_->certificate;
  proof.tls.key = from_plugin_->key;
  proof.plugin_run = plugin_runs_;
}

bool Credentials::reject(const Proof& proof) {
  if (proof.plugin_run == 0) return false;
  const auto lock = lock_unless_cancelled(mutex_);
  if (proof.plugin_run == plugin_runs_) from_plugin_.reset();  // or else another thread has renewed it already
  return true;
}

}  // namespace chartplan::remote
