#include "cli/advice.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace chartplan::cli {
namespace {

// The fields whose values only the library checks. Each has a flag of the same name.
constexpr std::array<std::string_view, 14> flag_fields{
    "burst_limit", "cache_only", "concurrency", "description", "digest",   "field",   "helm_version",
    "history_max", "object",     "qps",         "refresh",     "set_name", "timeout", "today"};

// What stands for a single release's flag where the release comes from a helmfile.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> helmfile_words{{
    {"pass --create-namespace", "set createNamespace: true"},
    {"pass --dependency-update", "leave out --skip-deps and skipDeps"},
    {"pass --devel", "set devel: true"},
    {"pass --namespace ", "set namespace: "},
    {"pass --pass-credentials", "set passCredentials: true"},
    {"pass --plain-http", "pass --oci-plain-http"},
}};

std::string flag_of(std::string_view field) {
  std::string flag = "--" + std::string(field);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string with_flags(std::string message) {
  for (const std::string_view field : flag_fields) {
    const std::string name(field);
    if (message.starts_with(name + ": ")) message.replace(0, name.size(), flag_of(field));
    const std::string quoted = '`' + name + '`';
    if (message.ends_with(quoted)) message.replace(message.size() - quoted.size(), quoted.size(), flag_of(field));
  }
  constexpr std::string_view limits = "limits.";
  if (message.starts_with(limits)) message.replace(0, limits.size(), "--limit ");
  return message;
}

std::string advice_on_limit(std::string_view message) {
  constexpr std::string_view before = "the limit `";
  const std::size_t at = message.find(before);
  if (at == std::string_view::npos) return "";
  const std::string_view rest = message.substr(at + before.size());
  return "\nCommands that render a chart take --limit " + std::string(rest.substr(0, rest.find('`'))) + "=NUMBER.";
}

}  // namespace

std::string message_with_advice(const chartplan_error& error) {
  std::string message = chartplan_error_message(&error);
  const std::string_view code = chartplan_error_code(&error);
  if (message == "the plan is not valid JSON") return message + "; save a plan with -o json";
  if (message.starts_with("plan: is the plan of a helmfile")) return message + "; use chartplan helmfile apply";
  if (code == "invalid_request") return with_flags(message);
  if (code == "limit") return message + advice_on_limit(message);
  if (code == "kubeconfig" && message.starts_with("no cluster is configured")) {
    return message + "\nTo choose one, pass --kubeconfig or --kube-context. chartplan plan --offline needs none.";
  }
  return message;
}

std::string in_helmfile_words(std::string message) {
  for (const auto& [flag, ours] : helmfile_words) {
    for (std::size_t at = 0; (at = message.find(flag, at)) != std::string::npos; at += ours.size()) {
      message.replace(at, flag.size(), ours);
    }
  }
  return message;
}

}  // namespace chartplan::cli
