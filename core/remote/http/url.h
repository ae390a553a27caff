// URLs, taken apart by the same parser that will fetch them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chartplan::remote::http {

struct Url {
  std::string scheme;     // in lower case
  std::string user_info;  // "user:password@", or empty
  std::string host;       // in lower case; an IPv6 address keeps its brackets
  std::string port;       // empty if the URL names none
  std::string target;     // the path and the query

  std::string_view port_or_default() const;
  std::string authority() const;  // the host, and the port if there is one
  std::string origin() const;     // the scheme and the authority: all of a URL that is safe to print
  std::string text() const;
};

// Nothing unless it is an absolute URL.
std::optional<Url> parse_url(const std::string& text);

// "host:443", with a host that is an IPv6 address put into brackets.
std::string join_host_port(std::string_view host, std::string_view port);

// For one segment of a path, or one value of a query.
std::string percent_encode(std::string_view text);

}  // namespace chartplan::remote::http
