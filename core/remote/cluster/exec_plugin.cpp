#include "core/remote/cluster/exec_plugin.h"

#include <unistd.h>

#include <ctime>

#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/remote/cluster/json_reply.h"
#include "core/remote/program.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote {
namespace {

[[noreturn]] void refuse_plugin(const ExecPlugin& plugin, std::string_view complaint) {
  throw Error(ErrorCode::unauthorized, concat("the exec plugin `", plugin.command, "` ", complaint));
}

bool may_use_terminal(const ExecPlugin& plugin) {
  if (plugin.interactive_mode == "Never") return false;
  if (isatty(STDIN_FILENO) == 1) return true;
  if (plugin.interactive_mode == "Always") refuse_plugin(plugin, "needs a terminal, and standard input is not one");
  return false;
}

Value cluster_info(const Access& access, const std::string& authority) {
  Value info = Value::of_map({{"server", access.server}});
  if (!authority.empty()) info.map().set("certificate-authority-data", to_base64(authority));
  if (!access.tls_server_name.empty()) info.map().set("tls-server-name", access.tls_server_name);
  if (!access.proxy_url.empty()) info.map().set("proxy-url", access.proxy_url);
  if (access.insecure_skip_tls_verify) info.map().set("insecure-skip-tls-verify", true);
  info.map().set("config", read_json_or_nil(access.plugin_config));
  return info;
}

Program plugin_program(const Access& access, const std::string& authority) {
  const ExecPlugin& plugin = *access.exec;
  Program program{
      .arguments = plugin.arguments, .environment = plugin.environment, .reads_terminal = may_use_terminal(plugin)};
  program.arguments.insert(program.arguments.begin(), plugin.command);
  const Value spec = Value::of_map({{"interactive", program.reads_terminal}});
  if (plugin.provide_cluster_info) spec.map().set("cluster", cluster_info(access, authority));
  const Value request = Value::of_map({{"apiVersion", plugin.api_version}, {"kind", "ExecCredential"}, {"spec", spec}});
  program.environment.emplace_back("KUBERNETES_EXEC_INFO", yaml::write_json(request));
  return program;
}

// client-go takes YAML as well as JSON.
Value plugin_output(const Access& access, const std::string& authority) {
  const Program program = plugin_program(access, authority);
  try {
    const std::string output = run_program(program, ErrorCode::unauthorized);
    const Value json = read_json_or_nil(output);
    return json.is_nil() ? yaml::read(output) : json;
  } catch (const Error& error) {
    if (!error.is_fatal()) return {};
    if (error.code() != ErrorCode::unauthorized) throw;
    const std::string_view hint = trim_space(access.exec->install_hint);
    throw Error(error.code(), concat("the exec plugin ", error.message(), hint.empty() ? "" : "\n", hint));
  }
}

// RFC 3339. A fraction of a second is dropped.
std::optional<std::chrono::sys_seconds> parse_expiry(const std::string& text) {
  std::tm time{};
  const char* rest = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &time);
  if (rest == nullptr) return std::nullopt;
  while (*rest == '.' || is_digit(*rest)) ++rest;
  rest = strptime(rest, "%z", &time);
  if (rest == nullptr || *rest != '\0') return std::nullopt;
  const long offset = time.tm_gmtoff;
  return std::chrono::sys_seconds(std::chrono::seconds(timegm(&time) - offset));
}

}  // namespace

PluginCredential run_exec_plugin(const Access& access, const std::string& authority) {
  const ExecPlugin& plugin = *access.exec;
  const Value output = plugin_output(access, authority);
  if (output["kind"].string_or() != "ExecCredential") refuse_plugin(plugin, "did not print an ExecCredential");
  if (output["apiVersion"].string_or() != plugin.api_version) {
    refuse_plugin(plugin, concat("did not answer in the version that is configured, ", plugin.api_version));
  }
  const Value& status = output["status"];
  PluginCredential credential{.token = std::string(status["token"].string_or()),
                              .certificate = std::string(status["clientCertificateData"].string_or()),
                              .key = std::string(status["clientKeyData"].string_or())};
  if (credential.certificate.empty() != credential.key.empty()) {
    refuse_plugin(plugin, "gave only one of a client certificate and its key");
  }
  if (credential.token.empty() && credential.key.empty())
    refuse_plugin(plugin, "gave no token and no client certificate");
  if (const Value& expiry = status["expirationTimestamp"]; !expiry.is_nil()) {
    credential.expiry = parse_expiry(std::string(expiry.string_or()));
    if (!credential.expiry) refuse_plugin(plugin, "gave an expirationTimestamp that is not an RFC 3339 time");
  }
  return credential;
}

}  // namespace chartplan::remote
