#include "core/remote/charts/cache_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan::remote::charts {
namespace {

[[noreturn]] void fail_in_cache(std::string_view action, const std::string& path) {
  throw Error(ErrorCode::file,
              concat("the chart cache cannot be ", action, ": ", std::generic_category().message(errno),
                     "; CHARTPLAN_CACHE names another folder"),
              {.file = path});
}

// Only for their owner, since charts may be private.
void make_folders_for(const std::string& path) {
  for (std::size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
    const std::string folder = path.substr(0, slash);
    if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) fail_in_cache("written", folder);
  }
}

}  // namespace

CacheFile::CacheFile(int descriptor, std::string path, bool is_draft)
    : descriptor_(descriptor), path_(std::move(path)), is_draft_(is_draft) {}

CacheFile::CacheFile(CacheFile&& other) noexcept
    : CacheFile(std::exchange(other.descriptor_, -1), std::move(other.path_), std::exchange(other.is_draft_, false)) {}

CacheFile::~CacheFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (is_draft_) unlink(path_.c_str());
}

std::optional<CacheFile> CacheFile::open(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  return CacheFile(descriptor, path, false);
}

CacheFile CacheFile::draft_in(const std::string& folder) {
  std::string path = folder + "/XXXXXX";
  make_folders_for(path);
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) fail_in_cache("written", folder);
  return {descriptor, std::move(path), true};
}

void CacheFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_in_cache("written", path_);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void CacheFile::flush_to_disk() {
  if (fdatasync(descriptor_) != 0) fail_in_cache("written", path_);
}

void CacheFile::publish_as(const std::string& path) {
  make_folders_for(path);
  if (std::rename(path_.c_str(), path.c_str()) != 0) fail_in_cache("written", path);
  is_draft_ = false;
  path_ = path;
}

std::size_t CacheFile::read(std::uint64_t offset, std::string& out) const {
  constexpr std::size_t block = 64U << 10U;
  check_cancelled();
  const std::size_t start = out.size();
  out.resize(start + block);
  const ssize_t count = pread(descriptor_, out.data() + start, block, static_cast<off_t>(offset));
  if (count < 0) fail_in_cache("read", path_);
  out.resize(start + static_cast<std::size_t>(count));
  return static_cast<std::size_t>(count);
}

}  // namespace chartplan::remote::charts
