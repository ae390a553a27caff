#include "core/remote/cluster/paths.h"

#include "core/base/strings.h"
#include "core/remote/http/url.h"

namespace chartplan::remote {

std::string path_of_api(std::string_view api_version) {
  std::string path = contains(api_version, "/") ? "/apis" : "/api";
  for (const std::string_view part : split(api_version, "/")) append(path, '/', http::percent_encode(part));
  return path;
}

std::string path_of(const release::Address& address, const release::Resource& resource) {
  std::string path = path_of_api(address.api_version);
  if (resource.is_namespaced && !address.namespace_name.empty()) {
    append(path, "/namespaces/", http::percent_encode(address.namespace_name));
  }
  append(path, '/', http::percent_encode(resource.plural));
  if (!address.name.empty()) append(path, '/', http::percent_encode(address.name));
  return path;
}

bool can_be_a_name(std::string_view name) {
  return !name.empty() && name != "." && name != ".." && name.find_first_of("/%") == std::string_view::npos;
}

}  // namespace chartplan::remote
