#include "core/remote/kubeconfig/kubeconfig.h"

#include <unistd.h>

#include <cerrno>

#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/remote/environment.h"
#include "core/remote/kubeconfig/named_file.h"

namespace chartplan::remote {
namespace {

// A file that is there but closed to us is not missing: skipping it could select another cluster.
bool is_missing_file(const std::string& path) { return ::access(path.c_str(), F_OK) != 0 && errno == ENOENT; }

template <typename Entry>
std::string list_of_names(const std::map<std::string, Entry>& entries) {
  constexpr std::size_t most_shown = 10;
  std::vector<std::string_view> names;
  for (const auto& [name, entry] : entries) {
    names.push_back(names.size() < most_shown ? std::string_view(name) : "...");
    if (names.size() > most_shown) break;
  }
  return names.empty() ? "it has none" : concat("it has ", join(names, ", "));
}

template <typename Entry>
const Entry& entry_named(const std::map<std::string, Entry>& entries, std::string_view sort, const std::string& name) {
  const auto found = entries.find(name);
  if (found != entries.end()) return found->second;
  throw Error(ErrorCode::kubeconfig,
              concat("the kubeconfig has no ", sort, " named \"", name, "\"; ", list_of_names(entries)));
}

const Access& user_named(const Kubeconfig& kubeconfig, const std::string& name) {
  const Kubeconfig::User& user = entry_named(kubeconfig.users, "user", name);
  if (user.unsupported_provider.empty()) return user.access;
  throw Error(ErrorCode::kubeconfig, concat("the user \"", name, "\" logs in by the auth-provider \"",
                                            user.unsupported_provider, "\"; change it to an exec plugin"));
}

}  // namespace

Kubeconfig load_kubeconfig(const std::vector<std::string>& paths) {
  Kubeconfig merged;
  for (const std::string& path : paths) {
    Kubeconfig next = parse_kubeconfig(read_named_file(path, "kubeconfig"), path);
    if (merged.current_context.empty()) merged.current_context = next.current_context;
    merged.contexts.merge(next.contexts);
    merged.clusters.merge(next.clusters);
    merged.users.merge(next.users);
  }
  return merged;
}

std::vector<std::string> default_kubeconfig_paths() {
  const std::string list = environment_variable("KUBECONFIG");
  if (list.empty()) {
    const std::string home = environment_variable("HOME");
    const std::string path = concat(home, "/.kube/config");
    return home.empty() || is_missing_file(path) ? std::vector<std::string>() : std::vector{path};
  }
  std::vector<std::string> paths;
  for (const std::string_view path : split(list, ":")) {
    if (!is_missing_file(std::string(path))) paths.emplace_back(path);
  }
  // Cut at its colons, content no longer looks like content, so the list is checked as a whole.
  if (paths.empty() || contains(list, "\n")) check_is_path(list, "kubeconfig");
  if (paths.empty())
    throw Error(ErrorCode::kubeconfig, concat("KUBECONFIG names no file that exists: ", list))
        .advising(Remedy::choose_cluster);
  return paths;
}

std::string namespace_of_context(const Kubeconfig& kubeconfig, const std::string& name) {
  const std::string& chosen = name.empty() ? kubeconfig.current_context : name;
  return chosen.empty() ? "" : entry_named(kubeconfig.contexts, "context", chosen).namespace_name;
}

Access select_context(const Kubeconfig& kubeconfig, const std::string& name, const Access& overrides) {
  const std::string& chosen = name.empty() ? kubeconfig.current_context : name;
  if (chosen.empty()) {
    if (!overrides.server.empty()) return overrides;
    throw Error(ErrorCode::kubeconfig,
                concat("no cluster is configured: the kubeconfig has no current context, and none was named",
                       kubeconfig.contexts.empty() ? "" : "; " + list_of_names(kubeconfig.contexts)))
        .advising(Remedy::choose_cluster);
  }
  const Kubeconfig::Context& context = entry_named(kubeconfig.contexts, "context", chosen);

  // An entry that is missing is no fault if the overrides stand in for it.
  Access access;
  if (overrides.server.empty() || kubeconfig.clusters.contains(context.cluster)) {
    access = entry_named(kubeconfig.clusters, "cluster", context.cluster);
  }
  if (!context.user.empty() && (!overrides.has_credentials() || kubeconfig.users.contains(context.user))) {
    overlay(access, user_named(kubeconfig, context.user));
  }
  access.namespace_name = context.namespace_name;
  overlay(access, overrides);
  return access;
}

}  // namespace chartplan::remote
