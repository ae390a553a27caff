#include "core/remote/charts/fetcher.h"

#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/remote/charts/helm_settings.h"

namespace chartplan::remote::charts {

std::string Fetcher::recall(std::string_view version) const {
  return settings_->cache_use == CacheUse::refresh ? "" : cache_.recall(version);
}

const std::vector<Value>& Fetcher::repositories() {
  if (!repositories_) repositories_ = stored_repositories(*settings_);
  return *repositories_;
}

Site Fetcher::site_named(std::string_view name, const Access& given) {
  for (const Value& repository : repositories()) {
    if (repository["name"].string_or() != name) continue;
    return Site::at(std::string(repository["url"].string_or()), with_stored_access(given, repository));
  }
  if (settings_->default_config || !settings_->repository_config.empty()) {
    throw Error(ErrorCode::not_found,
                concat("Helm's settings have no repository named ", name, "; add it with `helm repo add`"));
  }
  throw Error(ErrorCode::not_found, concat("Helm's settings were not read, so the repository ", name, " is not known"))
      .advising(Remedy::read_helm_settings);
}

Site Fetcher::site_at(const std::string& url, const Access& given) {
  Site site = Site::at(url, given);
  const std::string place = site.shown() + '/';
  const Value* closest = nullptr;
  std::size_t longest = 0;
  for (const Value& repository : repositories()) {
    const std::optional<http::Url> stored = http::parse_url(std::string(repository["url"].string_or()));
    if (!stored) continue;
    const std::string root = Site{.url = *stored}.shown() + '/';
    if (!place.starts_with(root) || root.size() <= longest) continue;
    closest = &repository;
    longest = root.size();
  }
  return closest == nullptr ? site : Site::at(url, with_stored_access(site.access, *closest));
}

}  // namespace chartplan::remote::charts
