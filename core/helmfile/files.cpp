#include "core/helmfile/files.h"

#include <glob.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "core/base/budget.h"
#include "core/base/file.h"
#include "core/base/strings.h"
#include "core/base/text_file.h"

namespace chartplan::helmfile {
namespace {

constexpr std::size_t steps_per_system_call = 100;

std::filesystem::file_status status_of(const std::string& path) {
  spend_steps(steps_per_system_call);
  std::error_code ignored;
  return std::filesystem::status(path, ignored);
}

class Disk final : public Files {
  bool is_directory(const std::string& path) const override { return std::filesystem::is_directory(status_of(path)); }

  bool is_file(const std::string& path) const override {
    const std::filesystem::file_status status = status_of(path);
    return std::filesystem::exists(status) && !std::filesystem::is_directory(status);
  }

  std::vector<std::string> matching(const std::string& folder, std::string_view pattern) const override {
    std::string literal;
    for (const char c : folder) append(literal, contains("*?[\\", {&c, 1}) ? "\\" : "", c);
    glob_t found{};
    const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): only the expansion of ~ is
    glob(path_from(literal, pattern).c_str(), GLOB_PERIOD | GLOB_NOSORT, nullptr, &found);
    spend_steps(steps_per_system_call * (1 + found.gl_pathc));
    std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    // Unlike Go's, these wildcards match `.` and `..`.
    std::erase_if(paths, [](const std::string& path) { return path != path_from("", path); });
    std::ranges::sort(paths);
    return paths;
  }

  std::string read(const std::string& path) const override {
    std::string content = read_file(path);
    spend_steps(steps_per_system_call + content.size() / 64);
    return content;
  }
};

}  // namespace

std::string Files::read_text(const std::string& path) const { return decode_text(read(path), ErrorCode::yaml, path); }

const Files& files_on_disk() {
  static const Disk disk;
  return disk;
}

std::string path_from(const std::string& folder, std::string_view path) {
  std::string joined = (std::filesystem::path(folder) / path).lexically_normal();
  if (joined.size() > 1 && joined.ends_with('/')) joined.pop_back();
  return joined.empty() ? "." : joined;
}

std::string folder_of(const std::string& path) {
  return path_from("", std::filesystem::path(path).parent_path().string());
}

std::string file_name_of(const std::string& path) { return std::filesystem::path(path).filename(); }

bool is_remote(std::string_view path) { return contains(path, "::") || contains(path, "://"); }

}  // namespace chartplan::helmfile
