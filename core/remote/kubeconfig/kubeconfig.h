// Kubeconfig files, found, merged and read by kubectl's rules. Faults are thrown as `kubeconfig`, with the file, the
// line and the field where they are known, and never with a field's content.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/remote/kubeconfig/access.h"

namespace chartplan::remote {

struct Kubeconfig {
  struct Context {
    std::string cluster;
    std::string user;
    std::string namespace_name;
  };
  struct User {
    Access access;
    std::string unsupported_provider;  // an error only if this user is chosen
  };

  std::string current_context;
  std::map<std::string, Context> contexts;
  std::map<std::string, Access> clusters;
  std::map<std::string, User> users;
};

// Relative paths in the text start at the folder of `path`, which is empty if the text came from no file.
Kubeconfig parse_kubeconfig(const std::string& text, const std::string& path);

// The first file that defines a name, or the current context, wins.
Kubeconfig load_kubeconfig(const std::vector<std::string>& paths);

// The files of $KUBECONFIG, or else ~/.kube/config, as far as they exist. If $KUBECONFIG names only files that do
// not, that is an error.
std::vector<std::string> default_kubeconfig_paths();

// That of the named context, or of the current one. Empty if there is no such namespace or no current context.
std::string namespace_of_context(const Kubeconfig& kubeconfig, const std::string& name);

// The named context, or the current one, with `overrides` laid over it.
Access select_context(const Kubeconfig& kubeconfig, const std::string& name, const Access& overrides);

}  // namespace chartplan::remote
