// Files that a cluster's configuration names. People pass a file's content where its path belongs, and the content is a
// credential, so an error repeats a path only if it looks like one.
#pragma once

#include <string>
#include <string_view>

namespace chartplan::remote {

// Throws `kubeconfig` if `path` is YAML, JSON, PEM, a token or a long run of base64. `role` is "kubeconfig", say.
void check_is_path(std::string_view path, std::string_view role);

// Throws `kubeconfig`, with the system's reason.
std::string read_named_file(const std::string& path, std::string_view role);

}  // namespace chartplan::remote
