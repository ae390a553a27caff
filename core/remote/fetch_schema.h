// Downloading a schema that a chart's values.schema.json refers to. It sends no credential and reads no local file.
#pragma once

#include <string>

namespace chartplan::remote {

// Follows redirects. Throws `schema` if the URL is not HTTP or HTTPS, and for a failure's status what a chart's
// download would.
std::string fetch_schema(const std::string& url);

}  // namespace chartplan::remote
