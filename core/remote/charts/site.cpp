#include "core/remote/charts/site.h"

#include <utility>

#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/schema/uri.h"

namespace chartplan::remote::charts {
namespace {

std::string unescaped(std::string_view text) { return chart::schema::percent_decode(text).value_or(std::string(text)); }

}  // namespace

Site Site::at(const std::string& url, Access access) {
  std::optional<http::Url> parsed = http::parse_url(url);
  if (!parsed || (parsed->scheme != "http" && parsed->scheme != "https")) {
    throw Error(ErrorCode::invalid_request,
                "the address of a chart or a repository must be a well-formed http://, https:// or oci:// URL");
  }
  const std::string login = std::exchange(parsed->user_info, {});
  if (!login.empty() && !access.has_login()) {
    const std::size_t colon = login.find(':');
    access.username = unescaped(login.substr(0, colon));
    access.password = unescaped(login.substr(colon + 1, login.size() - colon - 2));
  }
  std::string authorization = basic_authorization(access.username, access.password);
  return {std::move(*parsed), std::move(access), std::move(authorization)};
}

bool Site::is_at(const http::Url& other) const {
  if (url.host != other.host) return false;
  if (other.origin() == second_origin) return true;
  if (url.scheme == other.scheme) return url.port_or_default() == other.port_or_default();
  return other.scheme == "https" && url.port_or_default() == "80" && other.port_or_default() == "443";
}

std::string_view Site::path() const {
  std::string_view path = std::string_view(url.target).substr(0, url.target.find('?'));
  while (path.ends_with('/')) path.remove_suffix(1);
  return path;
}

std::string_view Site::query() const {
  std::string_view rest = url.target;
  take_bytes(rest, rest.find('?'));
  return rest;
}

std::string Site::shown() const { return concat(url.origin(), path()); }

std::string basic_authorization(std::string_view username, std::string_view password) {
  if (username.empty() && password.empty()) return "";
  return "Basic " + to_base64(concat(username, ':', password));
}

std::string follow_link(std::string_view base, std::string_view reference) {
  return replace_all(chart::schema::resolve_uri(base, chart::schema::split_fragment(reference).uri), " ", "%20");
}

}  // namespace chartplan::remote::charts
