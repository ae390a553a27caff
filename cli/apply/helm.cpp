#include "cli/apply/helm.h"

#include <unistd.h>

#include <array>
#include <utility>

#include "cli/system/interrupt.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

constexpr std::array helm_dialects{
    HelmDialect{.major = "4",
                .applies_server_side = true,
                .rollback_flag = "--rollback-on-failure",
                .replace_flag = "--force-replace"},
    HelmDialect{.major = "3", .applies_server_side = false, .rollback_flag = "--atomic", .replace_flag = "--force"},
};

// With no kubeconfig, since reading one that is a pipe would use it up.
const HelmDialect& dialect_on_path() {
  MemoryFile output("helm's version");
  Child helm({.words = {"helm", "version", "--template", "{{.Version}}"},
              .variables = {{"KUBECONFIG", "/dev/null"}},
              .files = {{STDOUT_FILENO, &output}}});
  while (!helm.has_ended()) check_interrupted();
  helm.check_success();
  const std::string version = output.read_new();
  for (const HelmDialect& dialect : helm_dialects) {
    if (version.substr(version.starts_with('v') ? 1 : 0).starts_with(std::string(dialect.major) + ".")) return dialect;
  }
  throw Failure("apply needs Helm 3 or 4, and the helm on PATH says that it is \"" + version.substr(0, 40) + "\"");
}

// The flags' defaults came from these very variables, so each is simply set.
void point_at(const ClusterFlags& cluster, Invocation& helm) {
  helm.variables = {{"HELM_KUBECONTEXT", cluster.context},
                    {"HELM_KUBEAPISERVER", cluster.server},
                    {"HELM_KUBETOKEN", cluster.token},
                    {"HELM_KUBECAFILE", cluster.ca_file},
                    {"HELM_KUBETLS_SERVER_NAME", cluster.tls_server_name},
                    {"HELM_KUBEINSECURE_SKIP_TLS_VERIFY", cluster.insecure_skip_tls_verify ? "true" : "false"},
                    {"HELM_KUBEASUSER", cluster.as_user},
                    {"HELM_DEBUG", "false"}};  // it would print every value and manifest
  for (const std::string& group : cluster.as_groups) helm.words.push_back("--kube-as-group=" + group);
  if (!cluster.kubeconfig.empty()) helm.words.push_back("--kubeconfig=" + cluster.kubeconfig);
  // Helm turns to the pod's service account when its kubeconfig is empty.
  if (cluster.in_cluster) helm.variables["KUBECONFIG"] = "/dev/null";
}

// Leaves a line that has not ended yet, since half a secret would not be found.
void print_whole_lines(std::string& text, const Mask& mask) {
  std::size_t start = 0;
  for (std::size_t end = 0; (end = text.find('\n', start)) != std::string::npos; start = end + 1) {
    print_note(mask.apply(std::string_view(text).substr(start, end - start)));
  }
  text.erase(0, start);
}

}  // namespace

Helm::Helm() : dialect_(&dialect_on_path()) {}

std::string Helm::hand_over(const std::string& name, std::string_view content) {
  return files_.emplace_back(name, content).path();
}

void Helm::run(const std::vector<std::string>& arguments, const ClusterFlags& cluster, const Mask& mask) const {
  // If we were killed, a pipe would break and take Helm down in the middle of its work.
  MemoryFile output("helm's output");
  Invocation invocation{.words = {"helm"}, .files = {{STDOUT_FILENO, &output}, {STDERR_FILENO, &output}}};
  for (const MemoryFile& file : files_) invocation.files[file.number()] = &file;
  point_at(cluster, invocation);
  invocation.words.insert(invocation.words.end(), arguments.begin(), arguments.end());

  check_interrupted();
  Child helm(std::move(invocation));
  std::string unprinted;
  for (bool is_told = false, has_ended = false; !has_ended;) {
    if (interrupt_signal() != 0 && !std::exchange(is_told, true)) helm.send(interrupt_signal());
    has_ended = helm.has_ended();
    unprinted += output.read_new();
    if (has_ended && !unprinted.empty() && !unprinted.ends_with('\n')) unprinted += '\n';
    print_whole_lines(unprinted, mask);
  }
  helm.check_success();
}

}  // namespace chartplan::cli
