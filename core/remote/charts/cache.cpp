#include "core/remote/charts/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <ctime>
#include <memory>
#include <utility>

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/strings.h"
#include "core/remote/charts/digests.h"
#include "core/remote/environment.h"

namespace chartplan::remote::charts {
namespace {

std::string default_cache_folder() {
  if (std::string own = environment_variable("CHARTPLAN_CACHE"); !own.empty()) return own;
  const std::string caches = user_folder("XDG_CACHE_HOME", ".cache");
  if (caches.empty()) {
    throw Error(ErrorCode::file, "there is no folder for the chart cache; set CHARTPLAN_CACHE or HOME");
  }
  return caches + "/chartplan/charts";
}

std::optional<std::string> read_if_present(const std::string& path) {
  try {
    return read_file(path);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::file) throw;
    return std::nullopt;
  }
}

// What killed processes left behind. No download takes as long as this waits.
void remove_abandoned_drafts(const std::string& folder) {
  constexpr std::time_t one_day = 24L * 60 * 60;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
  if (!listing) return;
  const int descriptor = dirfd(listing.get());
  while (const dirent* entry = readdir(listing.get())) {
    struct stat file{};
    if (fstatat(descriptor, entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(file.st_mode) &&
        file.st_mtime < std::time(nullptr) - one_day) {
      unlinkat(descriptor, entry->d_name, 0);
    }
  }
}

}  // namespace

Cache::Cache(std::string folder) : folder_(folder.empty() ? default_cache_folder() : std::move(folder)) {}

// The folder may be one that holds other things, so all of ours is under a name that also tells the layout's version.
std::string Cache::path_of(std::string_view shelf, std::string_view name) const {
  return concat(folder_, "/v1/", shelf, name.empty() ? "" : "/", name);
}

std::string Cache::blob_path(std::string_view digest) const {
  require_digest(digest);
  return path_of("blobs", digest.substr(digest.find(':') + 1));
}

std::string Cache::index_path(std::string_view url) const { return path_of("indexes", sha256_hex(url)); }

CacheFile Cache::draft() const {
  const std::string folder = path_of("drafts", "");
  remove_abandoned_drafts(folder);
  return CacheFile::draft_in(folder);
}

void Cache::write(const std::string& path, std::string_view bytes) const {
  CacheFile file = draft();
  file.write(bytes);
  file.publish_as(path);
}

std::optional<std::string> Cache::find(std::string_view digest) const {
  if (digest.empty()) return std::nullopt;
  std::optional<std::string> bytes = read_if_present(blob_path(digest));
  if (bytes && digest_of(*bytes) != digest) bytes.reset();
  return bytes;
}

void Cache::keep(std::string_view digest, std::string_view bytes) const { write(blob_path(digest), bytes); }

std::string Cache::recall(std::string_view version) const {
  const std::string digest = read_if_present(path_of("versions", sha256_hex(version))).value_or("");
  return is_digest(digest) ? digest : "";
}

void Cache::remember(std::string_view version, std::string_view digest) const {
  if (recall(version) != digest) write(path_of("versions", sha256_hex(version)), digest);
}

}  // namespace chartplan::remote::charts
