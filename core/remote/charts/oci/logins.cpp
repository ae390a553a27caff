#include "core/remote/charts/oci/logins.h"

#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/remote/charts/helm_settings.h"
#include "core/remote/cluster/json_reply.h"
#include "core/remote/program.h"

namespace chartplan::remote::charts {
namespace {

// Old files have whole URLs as their keys.
const Value& entry_for_server(const Value& by_server, std::string_view server) {
  if (!by_server.is_map() || by_server.map().contains(server)) return by_server[server];
  for (const auto& [key, entry] : by_server.map()) {
    std::string_view host = key.string();
    if (!take_prefix(host, "https://")) take_prefix(host, "http://");
    if (host.substr(0, host.find('/')) == server) return entry;
  }
  return by_server[server];
}

Login ask_helper(std::string_view helper, std::string_view server, const std::string& path) {
  constexpr std::string_view has_none = "credentials not found in native keychain";  // part of the protocol
  if (contains(helper, "/")) throw Error(ErrorCode::file, "a credential helper's name has a slash", {.file = path});
  const std::string program = concat("docker-credential-", helper);
  const std::string output = run_program(
      {.arguments = {program, "get"}, .input = std::string(server), .harmless_complaint = std::string(has_none)},
      ErrorCode::unauthorized);
  if (trim_space(output) == has_none) return {};
  const Value answer = read_json_or_nil(output);
  if (!answer.is_map()) throw Error(ErrorCode::unauthorized, concat('`', program, "` did not print a JSON object"));
  const std::string username(answer["Username"].string_or());
  const std::string secret(answer["Secret"].string_or());
  return username == "<token>" ? Login{.refresh_token = secret} : Login{.username = username, .password = secret};
}

Login read_login(const Value& entry, const std::string& path) {
  const auto text = [&](std::string_view name) { return std::string(entry[name].string_or()); };
  Login login{text("username"), text("password"), text("identitytoken"), text("registrytoken")};
  if (text("auth").empty()) return login;
  const std::string pair = from_base64(text("auth")).value_or("");
  const std::size_t colon = pair.find(':');
  if (colon == std::string::npos) {
    throw Error(ErrorCode::file, "an `auth` is not the base64 of username:password", {.file = path});
  }
  login.username = pair.substr(0, colon);
  login.password = pair.substr(colon + 1);
  return login;
}

}  // namespace

bool is_docker_hub(std::string_view host) {
  return host == "docker.io" || host == "index.docker.io" || host == "registry-1.docker.io";
}

Login stored_login(const Settings& settings, std::string_view host) {
  const std::string_view server = is_docker_hub(host) ? "https://index.docker.io/v1/" : host;
  for (const auto& [path, content] : login_files(settings)) {
    const std::string_view helper = content["credHelpers"][server].string_or(content["credsStore"].string_or());
    Login login = helper.empty() ? read_login(entry_for_server(content["auths"], server), path)
                                 : ask_helper(helper, server, path);
    if (!login.is_empty()) return login;
  }
  return {};
}

}  // namespace chartplan::remote::charts
