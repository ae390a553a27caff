#include "core/remote/fetch_schema.h"

#include <utility>

#include "core/base/error.h"
#include "core/remote/charts/downloader.h"

namespace chartplan::remote {

std::string fetch_schema(const std::string& url) {
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    throw Error(ErrorCode::schema, "only HTTP and HTTPS addresses are fetched", {.file = url});
  }
  const charts::Settings settings;
  const charts::Site site = charts::Site::at(url, {});
  charts::Reply reply =
      charts::Downloader(settings).get(site, {.url = site.url.text(), .subject = site.shown(), .accepts_gzip = true});
  reply.require_success(site.shown());
  return std::move(reply.body);
}

}  // namespace chartplan::remote
