#include "core/helmfile/paths.h"

#include <glob.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "core/base/budget.h"
#include "core/base/strings.h"

namespace chartplan::helmfile {

std::string path_from(const std::string& folder, std::string_view path) {
  std::string joined = (std::filesystem::path(folder) / path).lexically_normal();
  if (joined.size() > 1 && joined.ends_with('/')) joined.pop_back();
  return joined.empty() ? "." : joined;
}

std::string folder_of(const std::string& path) {
  return path_from("", std::filesystem::path(path).parent_path().string());
}

std::string file_name_of(const std::string& path) { return std::filesystem::path(path).filename(); }

bool is_directory(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) && !is_directory(path);
}

bool is_remote(std::string_view path) { return contains(path, "::") || contains(path, "://"); }

std::vector<std::string> matching_paths(const std::string& folder, std::string_view pattern) {
  constexpr std::size_t steps_per_search = 200;
  spend_steps(steps_per_search);
  std::string literal;
  for (const char c : folder) append(literal, contains("*?[\\", {&c, 1}) ? "\\" : "", c);

  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): only the expansion of ~ is
  glob(path_from(literal, pattern).c_str(), GLOB_PERIOD | GLOB_NOSORT, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  // Unlike Go's, these wildcards match `.` and `..`.
  std::erase_if(paths, [](const std::string& path) { return path != path_from("", path); });
  std::ranges::sort(paths);
  return paths;
}

}  // namespace chartplan::helmfile
