#include "core/remote/fetch_file.h"

#include <utility>

#include "core/base/error.h"
#include "core/remote/charts/downloader.h"

namespace chartplan::remote {

FetchedFile fetch_file(const std::string& url, std::chrono::seconds timeout) {
  const std::optional<http::Url> parsed = http::parse_url(url);
  if (!parsed || (parsed->scheme != "http" && parsed->scheme != "https"))
    throw Error(ErrorCode::invalid_request, "the address of a file must be a well-formed http:// or https:// URL");
  const charts::Settings settings{.timeout = timeout};
  const charts::Site site = charts::Site::at(url, {});
  charts::Reply reply =
      charts::Downloader(settings).get(site, {.url = site.url.text(), .subject = site.shown(), .accepts_gzip = true});
  reply.require_success(site.shown());
  return {std::move(reply.body), site.shown()};
}

std::string fetch_schema(const std::string& url) {
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    throw Error(ErrorCode::schema, "only HTTP and HTTPS addresses are fetched", {.file = url});
  }
  return fetch_file(url, charts::Settings().timeout).content;
}

}  // namespace chartplan::remote
