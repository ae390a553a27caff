// The logins that `helm registry login` and `docker login` have stored, in their files or with a credential helper.
#pragma once

#include <string>
#include <string_view>

#include "core/remote/charts/source.h"

namespace chartplan::remote::charts {

struct Login {
  std::string username;
  std::string password;
  std::string refresh_token;  // to exchange for an access token
  std::string access_token;

  bool is_empty() const {
    return username.empty() && password.empty() && refresh_token.empty() && access_token.empty();
  }
};

// Empty if there is none. Throws `unauthorized` if a helper fails.
Login stored_login(const Settings& settings, std::string_view host);

// Docker Hub goes by several names.
bool is_docker_hub(std::string_view host);

}  // namespace chartplan::remote::charts
