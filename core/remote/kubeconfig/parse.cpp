#include <filesystem>

#include "core/base/strings.h"
#include "core/remote/kubeconfig/kubeconfig.h"
#include "core/remote/kubeconfig/oidc.h"
#include "core/remote/kubeconfig/section.h"

namespace chartplan::remote {
namespace {

Pem parse_pem(const Section& section, std::string_view key) {
  return {.data = section.base64(concat(key, "-data")), .file = section.file_path(key)};
}

Access parse_cluster(const Section& cluster, const std::string& /*name*/) {
  Access access{.server = cluster.text("server"),
                .certificate_authority = parse_pem(cluster, "certificate-authority"),
                .insecure_skip_tls_verify = cluster.flag("insecure-skip-tls-verify"),
                .tls_server_name = cluster.text("tls-server-name"),
                .proxy_url = cluster.text("proxy-url")};
  for (const Section& extension : cluster.sections("extensions")) {
    if (extension.text("name") == "client.authentication.k8s.io/exec")
      access.plugin_config = extension.json("extension");
  }
  return access;
}

ExecPlugin parse_plugin(const Section& exec) {
  const std::string command = exec.text("command");
  ExecPlugin plugin{.api_version = exec.text("apiVersion"),
                    .command = contains(command, "/") ? exec.file_path("command") : command,  // or else it is on PATH
                    .arguments = exec.texts("args"),
                    .install_hint = exec.text("installHint"),
                    .interactive_mode = exec.text("interactiveMode"),
                    .provide_cluster_info = exec.flag("provideClusterInfo")};
  for (const Section& variable : exec.sections("env")) {
    plugin.environment.emplace_back(variable.text("name"), variable.text("value"));
  }
  return plugin;
}

std::shared_ptr<OidcLogin> parse_oidc(const Section& config, const std::string& user) {
  std::error_code failure;  // then, as for no file, the path is empty
  return std::make_shared<OidcLogin>(OidcSettings{.issuer = config.text("idp-issuer-url"),
                                                  .client_id = config.text("client-id"),
                                                  .client_secret = config.text("client-secret"),
                                                  .authority = parse_pem(config, "idp-certificate-authority"),
                                                  .id_token = config.text("id-token"),
                                                  .refresh_token = config.text("refresh-token"),
                                                  .kubeconfig = std::filesystem::absolute(config.path(), failure),
                                                  .user = user});
}

Kubeconfig::User parse_user(const Section& user, const std::string& name) {
  Access access{.token = user.text("token"),
                .token_file = user.file_path("tokenFile"),
                .username = user.text("username"),
                .password = user.text("password"),
                .client_certificate = parse_pem(user, "client-certificate"),
                .client_key = parse_pem(user, "client-key"),
                .as_user = user.text("as"),
                .as_uid = user.text("as-uid"),
                .as_groups = user.texts("as-groups")};
  const Section extra = user.section("as-user-extra");
  for (const std::string& key : extra.keys()) {
    for (std::string& value : extra.texts(key)) access.as_extra.emplace_back(key, std::move(value));
  }
  if (const Section exec = user.section("exec"); exec.is_present()) access.exec = parse_plugin(exec);

  // Of the providers, kubectl keeps only oidc.
  const Section provider = user.section("auth-provider");
  const Section config = provider.section("config");
  if (provider.text("name") == "oidc" && !config.text("refresh-token").empty()) {
    access.oidc = parse_oidc(config, name);
    return {std::move(access)};
  }
  const std::string id_token = config.text("id-token");
  if (provider.text("name") != "oidc" || id_token.empty()) return {std::move(access), provider.text("name")};
  access.token = id_token;
  return {std::move(access)};
}

Kubeconfig::Context parse_context(const Section& context, const std::string& /*name*/) {
  return {context.text("cluster"), context.text("user"), context.text("namespace")};
}

// Such as `clusters`: a list of entries, each with a `name` and a `cluster`.
template <typename Entry>
std::map<std::string, Entry> parse_named(const Section& file, std::string_view sort,
                                         Entry (*parse)(const Section&, const std::string& name)) {
  std::map<std::string, Entry> entries;
  for (const Section& entry : file.sections(concat(sort, 's'))) {
    const std::string name = entry.text("name");
    if (!entries.emplace(name, parse(entry.section(sort), name)).second) {
      entry.refuse("name", concat("repeats the ", sort, " \"", name, '"'));
    }
  }
  return entries;
}

}  // namespace

Kubeconfig parse_kubeconfig(const std::string& text, const std::string& path) {
  const Section file = Section::parse(text, path);
  if (const std::string kind = file.text("kind"); !kind.empty() && kind != "Config")
    file.refuse("kind", "must be Config");
  return {.current_context = file.text("current-context"),
          .contexts = parse_named(file, "context", parse_context),
          .clusters = parse_named(file, "cluster", parse_cluster),
          .users = parse_named(file, "user", parse_user)};
}

}  // namespace chartplan::remote
