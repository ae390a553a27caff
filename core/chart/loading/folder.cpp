#include "core/chart/loading/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "core/base/assistant.h"
#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/chart/loading/ignore.h"

namespace chartplan::chart {
namespace {

using Status = struct stat;

// What an entry costs besides its content, as in a tar archive. It bounds a folder whose links multiply it.
constexpr std::size_t entry_overhead = 512;

[[noreturn]] void fail_to_read(const std::string& path) {
  throw Error(ErrorCode::file, concat("cannot be read: ", std::generic_category().message(errno)), {.file = path});
}

std::string real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> resolved(::realpath(path.c_str(), nullptr), std::free);
  if (!resolved) fail_to_read(path);
  return resolved.get();
}

struct FolderEntry {
  std::string name;
  Status status;  // of a link itself
};

// Each is examined from the open folder, which spares the system the way there.
std::vector<FolderEntry> sorted_entries(const std::string& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir(path.c_str()), ::closedir);
  if (!folder) fail_to_read(path);
  std::vector<FolderEntry> entries;
  errno = 0;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream
  for (const dirent* entry = nullptr; (entry = ::readdir(folder.get())) != nullptr; errno = 0) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    Status& status = entries.emplace_back(FolderEntry{std::string(name), {}}).status;
    if (::fstatat(::dirfd(folder.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
      fail_to_read(concat(path, name));
  }
  if (errno != 0) fail_to_read(path);
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

class FolderWalk {
 public:
  FolderWalk(const std::string& root, Links links, Allowance& allowance, Notices& warnings)
      : root_(root.ends_with('/') ? root : root + '/'), links_(links), allowance_(allowance), warnings_(warnings) {}

  std::vector<File> read() {
    const std::string name = ".helmignore";
    Status status{};
    bool has_rules = ::lstat((root_ + name).c_str(), &status) == 0;
    if (has_rules && S_ISLNK(status.st_mode)) {
      has_rules = ::stat((root_ + name).c_str(), &status) == 0;
      if (has_rules) check_link(name);
    }
    const IgnoreRules rules(has_rules ? content_of(list_regular(name, status)).content.string() : "", root_ + name);
    enter("", status_of(root_), rules);
    return read_listed();
  }

 private:
  struct Listed {
    std::string path;
    std::size_t size;
  };

  static Status status_of(const std::string& path) {
    Status status{};
    if (::stat(path.c_str(), &status) != 0) fail_to_read(path);
    return status;
  }

  void enter(const std::string& prefix, const Status& folder, const IgnoreRules& rules) {
    const Nesting nesting;
    const std::pair identity(folder.st_dev, folder.st_ino);
    if (std::ranges::count(entered_, identity) > 0) {
      throw Error(ErrorCode::chart, "a symbolic link leads to a folder that holds it", {.file = root_ + prefix});
    }
    entered_.push_back(identity);
    for (const auto& [name, status] : sorted_entries(root_ + prefix)) visit(prefix + name, status, rules);
    entered_.pop_back();
  }

  void visit(const std::string& path, Status status, const IgnoreRules& rules) {
    const std::string full_path = root_ + path;
    allowance_.spend(entry_overhead, full_path);
    const bool is_link = S_ISLNK(status.st_mode);
    if (is_link) status = status_of(full_path);
    if (rules.ignores(path, S_ISDIR(status.st_mode))) return;
    if (is_link) check_link(path);
    if (S_ISDIR(status.st_mode)) {
      enter(path + '/', status, rules);
    } else {
      listed_.push_back(list_regular(path, status));
    }
  }

  void check_link(const std::string& path) {
    if ((real_path(root_ + path) + '/').starts_with(real_path(root_) + '/')) return;
    if (links_ == Links::inside) {
      throw Error(ErrorCode::chart, "the symbolic link leads out of the chart's folder", {.file = root_ + path})
          .advising(Remedy::allow_outside_links);
    }
    warnings_.push_back(
        {NoticeCode::link_leaves_chart,
         concat(path, " is a symbolic link out of the chart's folder; its target counts as the chart's"), path});
  }

  Listed list_regular(const std::string& path, const Status& status) {
    const std::string full_path = root_ + path;
    if (!S_ISREG(status.st_mode)) throw Error(ErrorCode::chart, "this is not a regular file", {.file = full_path});
    const auto size = static_cast<std::size_t>(status.st_size);
    allowance_.note_file_size(size, full_path);
    allowance_.spend(size, full_path);
    return {path, size};
  }

  File content_of(const Listed& file) const {
    // The files of /proc claim to be empty. Taking them at their word keeps the process's environment out of a chart.
    if (file.size == 0) return make_file(file.path, "");
    const std::string full_path = root_ + file.path;
    bool is_whole = false;
    Value content =
        Value::of_bytes(file.size, [&](char* bytes) { is_whole = read_exactly(full_path, {bytes, file.size}); });
    if (!is_whole) return make_file(file.path, read_file(full_path));
    return content.string().starts_with("\uFEFF") ? make_file(file.path, content.string())
                                                  : File{file.path, std::move(content)};
  }

  std::vector<File> read_listed() const {
    constexpr std::size_t bytes_read_for_one_parsed = 16;
    std::size_t bytes = 0;
    for (const Listed& file : listed_) bytes += (file.size / bytes_read_for_one_parsed) + entry_overhead;
    std::vector<File> files(listed_.size());
    share_tasks(files.size(), bytes, [&](std::size_t index) { files[index] = content_of(listed_[index]); });
    return files;
  }

  std::string root_;
  Links links_;
  Allowance& allowance_;
  Notices& warnings_;
  std::vector<std::pair<dev_t, ino_t>> entered_;
  std::vector<Listed> listed_;
};

}  // namespace

bool is_folder(const std::string& path) {
  Status status{};
  return ::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

std::size_t size_if_regular(const std::string& path) {
  Status status{};
  return ::lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
}

std::vector<File> read_folder(const std::string& root, Links links, Allowance& allowance, Notices& warnings) {
  // Without this, a mistaken path such as a home folder would be read whole before it is refused.
  Status status{};
  if (::stat((root + "/Chart.yaml").c_str(), &status) != 0 && errno == ENOENT) return {};
  return FolderWalk(root, links, allowance, warnings).read();
}

}  // namespace chartplan::chart
