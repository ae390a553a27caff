// What the downloads for one chart share: settings, open connections and the cache.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/remote/charts/cache.h"
#include "core/remote/charts/downloader.h"
#include "core/value/value.h"

namespace chartplan::remote::charts {

class Fetcher {
 public:
  explicit Fetcher(const Settings& settings) : settings_(&settings), cache_(settings.cache), downloader_(settings) {}

  const Settings& settings() const { return *settings_; }
  const Cache& cache() const { return cache_; }
  Reply get(const Site& site, const Download& download) { return downloader_.get(site, download); }

  // As Cache::recall(), but empty if the server is to be asked again.
  std::string recall(std::string_view version) const;

  // What `given` leaves open comes from the repository in Helm's settings that has that name, or that the URL is in.
  Site site_named(std::string_view name, const Access& given);  // throws `not_found`
  Site site_at(const std::string& url, const Access& given);

 private:
  const std::vector<Value>& repositories();

  const Settings* settings_;
  Cache cache_;
  Downloader downloader_;
  std::optional<std::vector<Value>> repositories_;
};

}  // namespace chartplan::remote::charts
