// An open file of the cache. A new one is written under a temporary name and then renamed, so other processes see all
// of it or nothing, even if this one is killed. Failures are thrown as `file`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace chartplan::remote::charts {

class CacheFile {
 public:
  // Nothing if it cannot be opened. It stays the same while another process replaces it.
  static std::optional<CacheFile> open(const std::string& path);
  // It is removed again unless it is published.
  static CacheFile draft_in(const std::string& folder);

  CacheFile(CacheFile&& other) noexcept;
  ~CacheFile();

  void write(std::string_view bytes);
  void flush_to_disk();
  void publish_as(const std::string& path);

  // Appends one block to `out` and gives its size, which is 0 at the end.
  std::size_t read(std::uint64_t offset, std::string& out) const;

 private:
  CacheFile(int descriptor, std::string path, bool is_draft);

  int descriptor_;
  std::string path_;
  bool is_draft_;
};

}  // namespace chartplan::remote::charts
