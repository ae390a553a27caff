// The files that a helmfile names. Paths are absolute or from the working directory, and are shown as they are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chartplan::helmfile {

// The reader's only way to a file.
class Files {
 public:
  virtual ~Files() = default;

  virtual bool is_directory(const std::string& path) const = 0;
  virtual bool is_file(const std::string& path) const = 0;  // anything else that exists
  // Sorted. Only `pattern` has wildcards.
  virtual std::vector<std::string> matching(const std::string& folder, std::string_view pattern) const = 0;
  // Throws `file`.
  virtual std::string read(const std::string& path) const = 0;

  // From any encoding that a values file may have.
  std::string read_text(const std::string& path) const;
};

const Files& files_on_disk();

// `path` itself if that is absolute. Dots are resolved by the text alone, as in Go.
std::string path_from(const std::string& folder, std::string_view path);
std::string folder_of(const std::string& path);
std::string file_name_of(const std::string& path);

// What go-getter would download, such as git::https://host/repository@file.
bool is_remote(std::string_view path);

}  // namespace chartplan::helmfile
