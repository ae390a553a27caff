#include "core/remote/kubeconfig/named_file.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/strings.h"

namespace chartplan::remote {
namespace {

bool looks_like_content(std::string_view path) {
  // The last three are how "apiVersion", "-----BEGIN" and a JSON Web Token start in base64.
  constexpr std::array<std::string_view, 8> signs = {
      "\n", "apiVersion", "clusters:", "\":", "-----BEGIN", "YXBpVmVyc2lv", "LS0tLS1CRUdJT", "eyJhbGci"};
  constexpr std::size_t longest_file_name = 255;
  return std::ranges::any_of(signs, [&](std::string_view sign) { return contains(path, sign); }) ||
         std::ranges::any_of(split(path, "/"), [](std::string_view name) { return name.size() > longest_file_name; });
}

}  // namespace

void check_is_path(std::string_view path, std::string_view role) {
  if (looks_like_content(path)) {
    throw Error(
        ErrorCode::kubeconfig,
        concat("the content of a ", role, " was given where its path belongs; give the path of a file that holds it"));
  }
}

std::string read_named_file(const std::string& path, std::string_view role) {
  try {
    return read_file(path);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::file) throw;
    check_is_path(path, role);
    throw Error(ErrorCode::kubeconfig, concat("the ", role, ' ', error.message()), error.location());
  }
}

}  // namespace chartplan::remote
