// A server that charts come from, with the credentials that belong to it.
#pragma once

#include <string>
#include <string_view>

#include "core/remote/charts/source.h"
#include "core/remote/http/url.h"

namespace chartplan::remote::charts {

struct Site {
  http::Url url;  // with no login in it
  Access access;
  std::string authorization;       // the header's value, or empty
  std::string second_origin = {};  // another port of a registry's host, which has asked for the registry's credentials

  // A login in the URL is used unless `access` has one. Throws `invalid_request` unless it is HTTP or HTTPS.
  static Site at(const std::string& url, Access access);

  // The same scheme, host and port, or the step from HTTP to HTTPS on their usual ports, or the second origin.
  bool is_at(const http::Url& other) const;

  // With no query, which may hold a token, and no slash at the end.
  std::string shown() const;
  std::string_view path() const;
  std::string_view query() const;  // with its question mark
};

// Empty if both are.
std::string basic_authorization(std::string_view username, std::string_view password);

// `reference` as a link on the page at `base`.
std::string follow_link(std::string_view base, std::string_view reference);

}  // namespace chartplan::remote::charts
