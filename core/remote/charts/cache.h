// Downloads, kept on disk. Any number of processes may share the folder without a lock, and any file in it may be
// deleted at any time.
//
//   blobs/     archives and manifests, named by their digest and checked against it on every read
//   versions/  the digest that a version of a chart last had
//   indexes/   a repository's index, after a line with its ETag
//   drafts/    files that are being written
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/remote/charts/cache_file.h"

namespace chartplan::remote::charts {

class Cache {
 public:
  // An empty folder stands for the default. Nothing is created until something is kept.
  explicit Cache(std::string folder);

  // Nothing if it is absent or damaged.
  std::optional<std::string> find(std::string_view digest) const;
  void keep(std::string_view digest, std::string_view bytes) const;

  // `version` is any text that names one version of one chart on one server. The digest is empty if it is not known.
  std::string recall(std::string_view version) const;
  void remember(std::string_view version, std::string_view digest) const;

  std::string index_path(std::string_view url) const;
  CacheFile draft() const;

 private:
  std::string path_of(std::string_view shelf, std::string_view name) const;
  std::string blob_path(std::string_view digest) const;
  void write(const std::string& path, std::string_view bytes) const;

  std::string folder_;
};

}  // namespace chartplan::remote::charts
