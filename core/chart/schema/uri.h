// URIs and addresses, judged as leniently as Go's net/url judges them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chartplan::chart::schema {

struct UriWithFragment {
  std::string_view uri;
  std::string_view fragment;
};
UriWithFragment split_fragment(std::string_view text);

// Nothing if an escape is malformed.
std::optional<std::string> percent_decode(std::string_view text);

// RFC 3986's resolution. Neither may have a fragment.
std::string resolve_uri(std::string_view base, std::string_view reference);

bool is_uri(std::string_view text);
bool is_uri_reference(std::string_view text);
bool is_uri_template(std::string_view text);
bool is_ipv6(std::string_view text);

}  // namespace chartplan::chart::schema
