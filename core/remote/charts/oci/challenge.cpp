#include "core/remote/charts/oci/challenge.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/remote/cluster/json_reply.h"

namespace chartplan::remote::charts {
namespace {

using ChallengeParameters = std::map<std::string, std::string>;

std::string take_parameter_value(std::string_view& text) {
  if (!take_prefix(text, "\"")) return std::string(trim_space(take_bytes(text, text.find(','))));
  std::string value;
  while (!text.empty() && !take_prefix(text, "\"")) {
    take_prefix(text, "\\");
    value += take_bytes(text, 1);
  }
  return value;
}

// realm="https://auth.example.com/token",service="registry.example.com"
ChallengeParameters parse_parameters(std::string_view text) {
  ChallengeParameters parameters;
  while (true) {
    take_while(text, [](char c) { return c == ' ' || c == ','; });
    const std::string name = ascii_lower(trim_space(take_bytes(text, text.find('='))));
    if (!take_prefix(text, "=")) return parameters;
    parameters.emplace(name, take_parameter_value(text));
  }
}

// The service is often on another host. The login goes there all the same, since that is how a registry checks it.
Site token_service(const Fetcher& fetcher, const Site& registry, const std::string& realm, const Login& login) {
  const std::optional<http::Url> url = http::parse_url(realm);
  if (!url) throw Error(ErrorCode::bad_reply, concat(registry.url.origin(), " asks for a token, but not from a URL"));
  const bool may_be_in_the_clear =
      login.is_empty() || registry.access.pass_credentials || fetcher.settings().plain_http;
  if (url->scheme != "https" && !may_be_in_the_clear) {
    throw Error(ErrorCode::tls,
                concat(registry.url.origin(), " wants the login sent to ", url->origin(), ", which is not encrypted"))
        .advising(Remedy::pass_credentials);
  }
  return {.url = *url,
          .access = {.tls = registry.access.tls},
          .authorization = login.refresh_token.empty() ? basic_authorization(login.username, login.password) : ""};
}

// A registry may have a name of its own for the repository, so its scopes go along with the usual one. A form has them
// in one field, and a query in one each.
std::string scope_fields(std::string_view repository, std::string_view challenged, bool is_form) {
  std::set<std::string> scopes{http::percent_encode(concat("repository:", repository, ":pull"))};
  for (const std::string_view scope : split(challenged, " ")) {
    if (!scope.empty()) scopes.insert(http::percent_encode(scope));
  }
  return "scope=" + join(scopes, is_form ? "%20" : "&scope=");
}

std::string request_token(Fetcher& fetcher, const Site& registry, std::string_view repository, const Login& login,
                          ChallengeParameters challenge) {
  constexpr std::size_t most_bytes = 1U << 20U;
  const Site service = token_service(fetcher, registry, challenge["realm"], login);
  std::string query = scope_fields(repository, challenge["scope"], !login.refresh_token.empty());
  if (!challenge["service"].empty()) append(query, "&service=", http::percent_encode(challenge["service"]));

  Download download{.url = service.url.text(),
                    .subject = concat("a token to pull ", registry.url.authority(), '/', repository),
                    .most_bytes = most_bytes};
  if (login.refresh_token.empty()) {
    append(download.url, service.query().empty() ? '?' : '&', query);
  } else {
    download.headers = {{"Content-Type", "application/x-www-form-urlencoded"}};
    download.form = concat(query, "&client_id=chartplan&grant_type=refresh_token&refresh_token=",
                           http::percent_encode(login.refresh_token));
  }
  Reply reply = fetcher.get(service, download);
  reply.sent_credentials = !login.is_empty();
  reply.require_success(download.subject);

  const Value answer = read_json_or_nil(reply.body);
  const std::string_view token =
      answer["access_token"].string_or().empty() ? answer["token"].string_or() : answer["access_token"].string();
  if (token.empty() || std::ranges::any_of(token, [](char c) { return c <= ' '; })) {
    throw Error(ErrorCode::bad_reply, concat(service.url.origin(), " did not give ", download.subject));
  }
  return std::string(token);
}

}  // namespace

std::string answer_challenge(Fetcher& fetcher, const Site& registry, std::string_view repository, const Login& login,
                             const http::Response& refusal) {
  for (const auto& [name, value] : refusal.headers) {
    std::string_view challenge = value;
    if (name != "www-authenticate" || ascii_lower(take_while(challenge, is_alpha)) != "bearer") continue;
    if (!login.access_token.empty()) return "Bearer " + login.access_token;
    return "Bearer " + request_token(fetcher, registry, repository, login, parse_parameters(challenge));
  }
  return basic_authorization(login.username, login.password);
}

}  // namespace chartplan::remote::charts
