// Answering a registry's 401: with the login itself, or with a token from the service that the registry names.
#pragma once

#include <string>
#include <string_view>

#include "core/remote/charts/fetcher.h"
#include "core/remote/charts/oci/logins.h"

namespace chartplan::remote::charts {

// The next request's Authorization header, for pulling from `repository`. Empty if there is nothing to try.
std::string answer_challenge(Fetcher& fetcher, const Site& registry, std::string_view repository, const Login& login,
                             const http::Response& refusal);

}  // namespace chartplan::remote::charts
