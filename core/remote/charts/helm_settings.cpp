#include "core/remote/charts/helm_settings.h"

#include <unistd.h>

#include <cerrno>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/fields.h"
#include "core/remote/environment.h"
#include "core/remote/kubeconfig/named_file.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote::charts {
namespace {

// A file in its default place need not exist.
std::string unless_absent(const std::string& path) {
  return access(path.c_str(), F_OK) == 0 || errno == EACCES ? path : "";
}

std::string helm_file(const Settings& settings, const std::string& named, const char* variable, std::string_view name) {
  if (!named.empty() || !settings.default_config) return named;
  if (const std::string path = environment_variable(variable); !path.empty()) return unless_absent(path);
  if (const std::string home = environment_variable("HELM_CONFIG_HOME"); !home.empty()) {
    return unless_absent(concat(home, '/', name));
  }
  const std::string configs = user_folder("XDG_CONFIG_HOME", ".config");
  return configs.empty() ? "" : unless_absent(concat(configs, "/helm/", name));
}

std::string docker_file(const Settings& settings) {
  const std::string folder = settings.default_config ? user_folder("DOCKER_CONFIG", ".docker") : "";
  return folder.empty() ? "" : unless_absent(folder + "/config.json");
}

template <typename Parse>
Value read_settings(const std::string& path, std::string_view role, Parse parse) {
  const std::string text = read_settings_file(path, role);
  if (trim_space(text).empty()) return {};
  int line = 0;
  try {
    if (Value document = parse(text); document.is_map() || document.is_nil()) return document;
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    line = error.location().line;
  }
  throw Error(ErrorCode::file, concat("the ", role, " is malformed"), {.file = path, .line = line});
}

}  // namespace

std::string read_settings_file(const std::string& path, std::string_view role) {
  try {
    return read_named_file(path, role);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kubeconfig) throw;
    throw Error(ErrorCode::file, error.message(), error.location());
  }
}

std::vector<Value> stored_repositories(const Settings& settings) {
  const std::string path =
      helm_file(settings, settings.repository_config, "HELM_REPOSITORY_CONFIG", "repositories.yaml");
  if (path.empty()) return {};
  const Value document = read_settings(path, "list of repositories", yaml::read);
  const std::span<const Value> items = document["repositories"].items();
  return {items.begin(), items.end()};
}

Access with_stored_access(Access given, const Value& repository) {
  const auto text = [&](std::string_view name) { return chart::scalar_text(repository[name]).value_or(""); };
  const auto fill = [&](std::string& pem, std::string_view name, std::string_view role) {
    if (pem.empty() && !text(name).empty()) pem = read_settings_file(text(name), role);
  };
  if (!given.has_login()) {
    given.username = text("username");
    given.password = text("password");
  }
  fill(given.tls.authority, "caFile", "certificate authority");
  if (given.tls.certificate.empty()) {
    fill(given.tls.certificate, "certFile", "client certificate");
    fill(given.tls.key, "keyFile", "client key");
  }
  given.tls.skip_verify |= text("insecure_skip_tls_verify") == "true";
  given.pass_credentials |= text("pass_credentials_all") == "true";
  return given;
}

std::vector<LoginFile> login_files(const Settings& settings) {
  std::vector<LoginFile> files;
  const auto add = [&](const std::string& path) {
    const auto parse = [](std::string_view text) { return yaml::read_json(text); };
    if (!path.empty()) files.push_back({path, read_settings(path, "file of logins", parse)});
  };
  add(helm_file(settings, settings.registry_config, "HELM_REGISTRY_CONFIG", "registry/config.json"));
  try {
    add(docker_file(settings));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::file) throw;  // as for Helm, Docker's file counts only if it loads
  }
  return files;
}

}  // namespace chartplan::remote::charts
