#include "core/remote/fetch_schema.h"

#include <utility>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/remote/http/client.h"
#include "core/chart/schema/uri.h"

namespace chartplan::remote {

std::string fetch_schema(const std::string& url) {
  constexpr int most_redirects = 10;
  http::Client client;
  std::string address = url;
  for (int redirects = 0; redirects <= most_redirects; ++redirects) {
    if (!address.starts_with("http://") && !address.starts_with("https://")) {
      throw Error(ErrorCode::schema, "only HTTP and HTTPS addresses are fetched", {.file = url});
    }
    http::Response response = client.send({.url = address, .accepts_gzip = true});
    if (response.is_success()) return std::move(response.body);
    const std::string_view location = response.header("location");
    if (response.status / 100 != 3 || location.empty()) {
      throw Error(ErrorCode::bad_reply, concat("the server answered with status ", response.status), {.file = url});
    }
    address = chart::schema::resolve_uri(address, location);
  }
  throw Error(ErrorCode::bad_reply, "the server redirects too often", {.file = url});
}

}  // namespace chartplan::remote
