// A user of a kubeconfig who logs in by the auth-provider `oidc`, and has a refresh token.
#pragma once

#include <mutex>
#include <string>

#include "core/remote/kubeconfig/access.h"

namespace chartplan::remote {

struct OidcSettings {
  std::string issuer;
  std::string client_id;
  std::string client_secret;
  Pem authority;  // of the issuer
  std::string id_token;
  std::string refresh_token;

  // Where all that was read. The path is empty if it was no file.
  std::string kubeconfig;
  std::string user;
};

class OidcLogin {
 public:
  explicit OidcLogin(OidcSettings settings) : settings_(std::move(settings)) {}

  // One that has not expired, from the issuer if need be. An issuer may take each refresh token only once, so, as with
  // kubectl, new tokens replace the old ones in the kubeconfig. Throws `unauthorized` if the issuer gives none.
  std::string id_token();

 private:
  void take_stored_tokens(const std::string& kubeconfig);
  void refresh();

  std::timed_mutex mutex_;
  OidcSettings settings_;
};

}  // namespace chartplan::remote
