// Paths as text. The os* functions behave as they do on Linux, and none touches a file.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

bool is_absolute(std::string_view path) { return path.starts_with('/'); }
std::string_view after_last_slash(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string shortest_path(std::string_view path) {
  spend_steps(path.size() / 4);
  check_collection_size(static_cast<std::size_t>(std::ranges::count(path, '/')));
  std::vector<std::string_view> kept;
  for (const std::string_view part : split(path, "/")) {
    if (part.empty() || part == ".") continue;
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (part != ".." || !is_absolute(path)) {
      kept.push_back(part);
    }
  }
  if (is_absolute(path)) return '/' + join(kept, "/");
  return kept.empty() ? "." : join(kept, "/");
}

std::string_view base_name(std::string_view path) {
  if (path.empty()) return ".";
  path = path.substr(0, path.find_last_not_of('/') + 1);
  return path.empty() ? "/" : after_last_slash(path);
}

std::string directory_of(std::string_view path) { return shortest_path(path.substr(0, path.rfind('/') + 1)); }

std::string_view extension_of(std::string_view path) {
  const std::string_view name = after_last_slash(path);
  return contains(name, ".") ? name.substr(name.rfind('.')) : "";
}

}  // namespace

void define_paths(FunctionTable& table) {
  define<base_name>(table, "base", "osBase");
  define<directory_of>(table, "dir", "osDir");
  define<shortest_path>(table, "clean", "osClean");
  define<extension_of>(table, "ext", "osExt");
  define<is_absolute>(table, "isAbs", "osIsAbs");
}

}  // namespace chartplan::functions
