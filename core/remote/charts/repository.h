// A Helm repository: an index.yaml, and the archives that it lists.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/remote/charts/fetcher.h"
#include "core/remote/charts/index/index.h"
#include "core/remote/charts/oci/registry.h"
#include "core/remote/charts/provenance.h"

namespace chartplan::remote::charts {

class Repository {
 public:
  // `names` are all the charts that may be asked for, so that the index is read once at most.
  Repository(Fetcher& fetcher, Site site, std::vector<std::string> names);

  Fetched load(const std::string& name, Wanted wanted);

 private:
  std::optional<Fetched> load_cached(const std::string& name, const Wanted& wanted) const;
  const Listing& choose(const std::string& name, const Wanted& wanted);
  std::string download(const Listing& listing, const std::string& subject);
  Provenance provenance_of(const Listing& listing) const;

  std::string url_of(const Listing& listing, const std::string& subject) const;
  Registry registry_at(const OciReference& reference) const;

  std::string reference_of(const std::string& name) const;
  std::string cache_key(const std::string& name, const std::string& version) const;

  Fetcher* fetcher_;
  Site site_;
  std::vector<std::string> names_;
  std::optional<Index> index_;
};

}  // namespace chartplan::remote::charts
