// Downloading a values file, or a schema that a chart's values.schema.json refers to. Neither is sent a stored
// credential. Redirects are followed, and a failure's status is thrown as a chart's download would throw it.
#pragma once

#include <chrono>
#include <string>

namespace chartplan::remote {

struct FetchedFile {
  std::string content;
  std::string name;  // its URL, with no login and no query
};

// `timeout` is how long the server may stay silent. Throws `invalid_request` if the URL is not HTTP or HTTPS.
FetchedFile fetch_file(const std::string& url, std::chrono::seconds timeout);

// The same, but that is thrown as `schema`.
std::string fetch_schema(const std::string& url);

}  // namespace chartplan::remote
