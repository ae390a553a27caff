#include "core/apply/helm.h"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

#include "core/apply/helm_program.h"
#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/remote/kubeconfig/write.h"

namespace chartplan::apply {

Helm::Helm(std::string program, const remote::Connection& connection)
    : relay_(connection.access() ? nullptr : connection.relay()),
      access_(relay_ ? relay_->access() : connection.access().value()),
      version_(*identify_helm(program).nearest.helm) {
  invocation_.arguments = {std::move(program)};
  auto& environment = invocation_.environment;
  environment = {{"KUBECONFIG", hand_over("kubeconfig", remote::write_kubeconfig(access_))},
                 {"HELM_DRIVER", connection.storage() == remote::Storage::secrets ? "secret" : "configmap"},
                 {"HELM_DEBUG", "false"}};  // it would print every value and manifest
  // Each of these would win over the kubeconfig.
  for (const char* name :
       {"HELM_KUBECONTEXT", "HELM_KUBEAPISERVER", "HELM_KUBETOKEN", "HELM_KUBECAFILE", "HELM_KUBETLS_SERVER_NAME",
        "HELM_KUBEINSECURE_SKIP_TLS_VERIFY", "HELM_KUBEASUSER", "HELM_KUBEASGROUPS"}) {
    environment.emplace_back(name, "");
  }
  // Helm files what a cluster serves under its address, and a relay's is another cluster's tomorrow.
  if (relay_) environment.emplace_back("KUBECACHEDIR", "/dev/null");
  const bool may_prompt = access_.exec && access_.exec->interactive_mode != "Never";
  if (!may_prompt) invocation_.files[STDIN_FILENO] = files_.emplace_back("input").number();
}

std::string Helm::hand_over(const char* name, std::string_view content) {
  const int number = files_.emplace_back(name, content).number();
  invocation_.files[number] = number;
  return concat("/dev/fd/", number);
}

std::optional<int> Helm::run(const std::vector<std::string>& arguments,
                             const std::function<void(std::string_view line)>& take_line) const {
  // If we were killed, a pipe would break and take Helm down in the middle of its work.
  remote::MemoryFile output("output");
  remote::Invocation invocation = invocation_;
  invocation.files[STDOUT_FILENO] = invocation.files[STDERR_FILENO] = output.number();
  invocation.arguments.insert(invocation.arguments.end(), arguments.begin(), arguments.end());

  remote::Process helm(std::move(invocation), ErrorCode::helm);
  std::string unfinished;  // half a secret would not be found
  for (bool is_told = false, has_ended = false; !has_ended;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (is_cancelled() && !std::exchange(is_told, true)) helm.send(SIGTERM);
    has_ended = helm.has_ended();
    unfinished += output.read_new();
    std::vector<std::string_view> lines = split(unfinished, "\n");
    std::string rest(lines.back());
    if (!has_ended || rest.empty()) lines.pop_back();
    for (const std::string_view line : lines) take_line(line);
    unfinished = std::move(rest);
  }
  return helm.status();
}

}  // namespace chartplan::apply
