// Which proxy a request goes through. These are Go's rules, not libcurl's, so that we take the same route as Helm:
// HTTPS_PROXY or HTTP_PROXY by the scheme, unless NO_PROXY covers the host or the host is this machine.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/remote/http/url.h"

namespace chartplan::remote::http {

// `chosen` wins over the environment unless it is empty. Throws `invalid_request` for what is not a proxy's URL.
std::optional<Url> proxy_for(const Url& url, const std::string& chosen);

// `no_proxy` is a list with commas of domains, addresses and networks. Domains and addresses may name a port.
bool bypasses_proxy(const Url& url, std::string_view no_proxy);

}  // namespace chartplan::remote::http
