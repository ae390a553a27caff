#include "core/remote/charts/index/shared.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/remote/cancellable_lock.h"
#include "core/remote/charts/index/download.h"

namespace chartplan::remote::charts {

// A server may show each login other charts.
SharedIndexes::Entry& SharedIndexes::entry_of(const Site& repository) {
  const std::scoped_lock lock(mutex_);
  return entries_[concat(repository.shown(), repository.query(), '\n', repository.authorization)];
}

Index SharedIndexes::get(Fetcher& fetcher, const Site& repository, std::span<const std::string> names) {
  Entry& entry = entry_of(repository);
  const auto lock = lock_unless_cancelled(entry.mutex);
  const auto was_read = [&](const std::string& name) { return std::ranges::count(entry.names, name) > 0; };
  if (!std::ranges::all_of(names, was_read)) {
    std::vector<std::string> wanted = entry.names.empty() ? names_ : entry.names;
    wanted.insert(wanted.end(), names.begin(), names.end());
    entry.index = download_index(fetcher, repository, wanted);
    entry.names = std::move(wanted);
  }
  Index part;
  for (const std::string& name : names) {
    if (const auto found = entry.index.find(name); found != entry.index.end()) part.insert(*found);
  }
  return part;
}

}  // namespace chartplan::remote::charts
