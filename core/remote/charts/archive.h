// Chart archives that are downloaded from a URL.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/remote/charts/fetcher.h"
#include "core/remote/charts/provenance.h"

namespace chartplan::remote::charts {

// Within the limit `archive_bytes`, and with progress.
Download archive_download(std::string url, std::string subject);

std::string download_archive(Fetcher& fetcher, const Site& site, std::string url, const std::string& subject);

// The one beside the archive at that URL.
Provenance download_provenance(Fetcher& fetcher, const Site& site, std::string_view archive_url);

// The chart gets a warning if its own version is not the one that it was published as, if any.
std::shared_ptr<const chart::Chart> load_published(std::string_view archive, const std::string& subject,
                                                   std::string_view published_version);

// The archive at the site's own URL. It is downloaded each time, unless a digest pins it.
Fetched load_url(Fetcher& fetcher, const Site& site, const Wanted& wanted);

}  // namespace chartplan::remote::charts
