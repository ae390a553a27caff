#include "tests/support/helm.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/strings.h"

namespace chartplan::testing {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, Helm helm) { return out << replace_all(helm->version, ".", "_"); }

std::vector<Helm> every_helm() { return {helm_versions().begin(), helm_versions().end()}; }

std::vector<Helm> newest_helms() {
  std::vector<Helm> helms = every_helm();
  if (!variable("CHARTPLAN_EVERY_HELM").empty()) return helms;
  helms.erase(std::ranges::unique(helms, {}, [](Helm helm) { return helm->major; }).begin(), helms.end());
  return helms;
}

std::string tool_path(std::string_view name) {
  const std::string_view tools = variable("CHARTPLAN_TOOLS");
  return tools.empty() ? concat(variable("HOME"), "/.cache/chartplan/tools/", name) : concat(tools, '/', name);
}

std::string helm_tool(Helm helm) { return concat("helm", helm->name(), "/bin/helm"); }

std::string why_tool_missing(std::string_view name) {
  const std::string path = tool_path(name);
  if (access(path.c_str(), X_OK) == 0) return "";
  return concat(path, " is not installed; ./dev test installs it where there is a conda client");
}

bool is_ci() { return !variable("CI").empty(); }

std::string write_chart(const Scratch& scratch, const ChartFiles& files) {
  scratch.write("chart/Chart.yaml", "apiVersion: v2\nname: demo\nversion: 1.0.0\n");
  for (const auto& [name, content] : files) scratch.write(concat("chart/", name), content);
  return concat(scratch.path(), "/chart");
}

Command helm_command(Helm helm, const Scratch& home, const std::vector<std::string>& arguments) {
  Command command{.arguments = {tool_path(helm_tool(helm))},
                  .environment = {{"HOME", home.path()},
                                  {"HELM_CACHE_HOME", concat(home.path(), "/helm/cache")},
                                  {"HELM_CONFIG_HOME", concat(home.path(), "/helm/config")},
                                  {"HELM_DATA_HOME", concat(home.path(), "/helm/data")},
                                  {"KUBECONFIG", "/dev/null"},
                                  {"TZ", "UTC"}}};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

Outcome run_helm(Helm helm, const std::vector<std::string>& arguments) {
  const Scratch home;
  return run(helm_command(helm, home, arguments));
}

Outcome helm_template(Helm helm, const ChartFiles& files, const std::vector<std::string>& flags) {
  const Scratch home;
  const std::string chart = write_chart(home, files);
  Command command = helm_command(helm, home, {"template", "release", chart});
  command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
  command.directory = chart;
  return run(command);
}

}  // namespace chartplan::testing
