#include "core/remote/charts/archive.h"

#include <utility>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/semver.h"
#include "core/base/strings.h"
#include "core/chart/file_path.h"
#include "core/chart/schema/uri.h"
#include "core/remote/charts/digests.h"
#include "core/remote/charts/versions.h"

namespace chartplan::remote::charts {

Download archive_download(std::string url, std::string subject) {
  return {.url = std::move(url),
          .subject = std::move(subject),
          .stage = "download",
          .most_bytes = Budget::limits().archive_bytes};
}

std::string download_archive(Fetcher& fetcher, const Site& site, std::string url, const std::string& subject) {
  Download download = archive_download(std::move(url), subject);
  download.headers = {{"Accept", "application/gzip,application/octet-stream"}};  // or GitHub's API sends JSON
  Reply reply = fetcher.get(site, download);
  reply.require_success(subject);
  return std::move(reply.body);
}

Provenance download_provenance(Fetcher& fetcher, const Site& site, std::string_view archive_url) {
  const std::string_view place = take_bytes(archive_url, archive_url.find_first_of("?#"));
  const std::string_view escaped = chart::base_name(place);
  const std::string file_name = chart::schema::percent_decode(escaped).value_or(std::string(escaped));
  const Download download{.url = concat(place, ".prov", archive_url),
                          .subject = concat(escaped, ".prov"),
                          .most_bytes = most_provenance_bytes};
  Reply reply = fetcher.get(site, download);
  reply.require_success(download.subject);
  return {file_name, std::move(reply.body)};
}

std::shared_ptr<const chart::Chart> load_published(std::string_view archive, const std::string& subject,
                                                   std::string_view published_version) {
  std::shared_ptr<const chart::Chart> chart = chart::load_archive(archive, subject);
  const std::string& own = chart->metadata.version;
  const std::optional<semver::Version> published = semver::parse_version(published_version);
  if (!published || published == semver::parse_version(own)) return chart;
  const auto warned = std::make_shared<chart::Chart>(*chart);
  warned->warnings.push_back({NoticeCode::mislabelled_chart,
                              concat("the chart ", chart->metadata.name, " is published as version ", published_version,
                                     ", but its Chart.yaml says ", own),
                              chart->metadata.name});
  return warned;
}

Fetched load_url(Fetcher& fetcher, const Site& site, const Wanted& wanted) {
  const std::string reference = site.shown();
  const bool is_planned = wanted.digest.empty() && wanted.planned.reference == reference;
  const std::string& pinned = is_planned ? wanted.planned.digest : wanted.digest;
  const auto provenance = [&fetcher, site] { return download_provenance(fetcher, site, site.url.text()); };
  if (const std::optional<std::string> cached = fetcher.cache().find(pinned)) {
    return {chart::load_archive(*cached, reference), reference, pinned, pinned, provenance};
  }
  const std::string archive = download_archive(fetcher, site, site.url.text(), reference);
  const std::string digest = digest_of(archive);
  check_digest(reference, digest, pinned, who_pinned(wanted, pinned));
  Fetched fetched{chart::load_archive(archive, reference), reference, digest, digest, provenance};
  fetcher.cache().keep(digest, archive);
  return fetched;
}

}  // namespace chartplan::remote::charts
