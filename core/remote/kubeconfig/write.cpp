#include "core/remote/kubeconfig/write.h"

#include <filesystem>
#include <map>

#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/release/frozen_chart.h"
#include "core/release/stored_json.h"
#include "core/remote/kubeconfig/named_file.h"
#include "core/remote/kubeconfig/oidc.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote {
namespace {

// Kubernetes reads an empty setting as one that is absent.
Value in_place(const Pem& pem, std::string_view role) {
  return to_base64(pem.file.empty() ? pem.data : read_named_file(pem.file, role));
}

std::string absolute_path(const std::string& path) {
  return path.empty() ? path : std::filesystem::absolute(path).string();
}

Value one_entry(std::string_view sort, const Value& settings) {
  return Value::of_list({Value::of_map({{"name", "planned"}, {sort, settings}})});
}

Value cluster_of(const Access& access) {
  Value cluster =
      Value::of_map({{"server", contains(access.server, "://") ? access.server : "https://" + access.server},
                     {"certificate-authority-data", in_place(access.certificate_authority, "certificate authority")},
                     {"insecure-skip-tls-verify", access.insecure_skip_tls_verify},
                     {"tls-server-name", access.tls_server_name},
                     {"proxy-url", access.proxy_url}});
  if (!access.plugin_config.empty()) {
    const Value extension = Value::of_map(
        {{"name", "client.authentication.k8s.io/exec"}, {"extension", yaml::read_json(access.plugin_config)}});
    cluster.map().set("extensions", Value::of_list({extension}));
  }
  return cluster;
}

Value plugin_of(const ExecPlugin& plugin) {
  const auto variable = [](const auto& it) { return Value::of_map({{"name", it.first}, {"value", it.second}}); };
  return Value::of_map({{"apiVersion", plugin.api_version},
                        {"command", contains(plugin.command, "/") ? absolute_path(plugin.command) : plugin.command},
                        {"args", release::list_of(plugin.arguments)},
                        {"env", release::list_of(plugin.environment, variable)},
                        {"interactiveMode", plugin.interactive_mode.empty() ? "IfAvailable" : plugin.interactive_mode},
                        {"provideClusterInfo", plugin.provide_cluster_info}});
}

Value extra_fields_of(const Access& access) {
  std::map<std::string, std::vector<std::string>> by_key;
  for (const auto& [key, value] : access.as_extra) by_key[key].push_back(value);
  Value fields = Value::of_map();
  for (const auto& [key, values] : by_key) fields.map().set(key, release::list_of(values));
  return fields;
}

Value user_of(const Access& access) {
  Value user = Value::of_map({{"token", trim_space(access.token)},
                              {"tokenFile", absolute_path(access.token_file)},  // such a token rotates
                              {"username", access.username},
                              {"password", access.password},
                              {"client-certificate-data", in_place(access.client_certificate, "client certificate")},
                              {"client-key-data", in_place(access.client_key, "client key")},
                              {"as", access.as_user},
                              {"as-uid", access.as_uid},
                              {"as-groups", release::list_of(access.as_groups)},
                              {"as-user-extra", extra_fields_of(access)}});
  // If Helm refreshed it, the new refresh token would be lost with this file.
  if (access.oidc) user.map().set("token", access.oidc->id_token());
  if (access.exec) user.map().set("exec", plugin_of(*access.exec));
  return user;
}

}  // namespace

std::string write_kubeconfig(const Access& access) {
  const Value context = Value::of_map({{"cluster", "planned"}, {"user", "planned"}});
  return release::values_file(Value::of_map({{"apiVersion", "v1"},
                                             {"kind", "Config"},
                                             {"current-context", "planned"},
                                             {"contexts", one_entry("context", context)},
                                             {"clusters", one_entry("cluster", cluster_of(access))},
                                             {"users", one_entry("user", user_of(access))}}));
}

}  // namespace chartplan::remote
