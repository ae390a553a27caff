// Lets many charts be loaded, on many threads, with one download of each repository's index.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "core/remote/charts/fetcher.h"
#include "core/remote/charts/index/index.h"

namespace chartplan::remote::charts {

class SharedIndexes {
 public:
  // `names` are the charts that will be asked for, of any repository. Another name costs another download.
  explicit SharedIndexes(std::vector<std::string> names) : names_(std::move(names)) {}

  // As download_index().
  Index get(Fetcher& fetcher, const Site& repository, std::span<const std::string> names);

 private:
  struct Entry {
    std::timed_mutex mutex;
    std::vector<std::string> names;  // that the index was read for
    Index index;
  };

  Entry& entry_of(const Site& repository);

  const std::vector<std::string> names_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace chartplan::remote::charts
