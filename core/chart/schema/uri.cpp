#include "core/chart/schema/uri.h"

#include <arpa/inet.h>

#include <algorithm>
#include <vector>

#include "core/base/numbers.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::chart::schema {
namespace {

// Each part keeps its punctuation, so that together they are the whole.
struct UriParts {
  std::string_view scheme;
  std::string_view authority;
  std::string_view path;
  std::string_view query;

  bool is_opaque() const { return !scheme.empty() && authority.empty() && !path.starts_with('/'); }
};

UriParts parts_of(std::string_view rest) {
  UriParts parts;
  std::string_view after_name = rest;
  const auto name = take_while(after_name, [](char c) { return is_alnum(c) || c == '+' || c == '-' || c == '.'; });
  if (after_name.starts_with(':') && is_alpha(rest[0])) parts.scheme = take_bytes(rest, name.size() + 1);
  if (rest.starts_with("//")) parts.authority = take_bytes(rest, rest.find_first_of("/?", 2));
  parts.path = take_bytes(rest, rest.find('?'));
  parts.query = rest;
  return parts;
}

std::string without_dot_segments(std::string_view path) {
  if (path.empty()) return {};
  take_prefix(path, "/");
  std::vector<std::string_view> kept;
  const auto segments = split(path, "/");
  for (const std::string_view segment : segments) {
    if (segment == ".." && !kept.empty()) kept.pop_back();
    if (segment != "." && segment != "..") kept.push_back(segment);
  }
  if (segments.back() == "." || segments.back() == "..") kept.emplace_back();
  return concat("/", join(kept, "/"));
}

bool is_made_of(std::string_view text, std::string_view punctuation, bool takes_non_ascii) {
  return percent_decode(text) && std::ranges::all_of(text, [&](char c) {
           return is_alnum(c) || contains(punctuation, {&c, 1}) ||
                  (takes_non_ascii && static_cast<unsigned char>(c) >= 0x80);
         });
}

bool is_authority(std::string_view rest) {
  const std::string_view user = take_bytes(rest, rest.rfind('@') + 1);
  if (!is_made_of(user, "-._:~!$&'()*+,;=%@", false)) return false;
  if (take_prefix(rest, "[")) {
    if (!is_ipv6(take_bytes(rest, rest.find(']'))) || !take_prefix(rest, "]")) return false;
  } else if (!is_made_of(take_bytes(rest, rest.find(':')), "-._~!$&'()*+,;=%]<>\"", true)) {
    return false;
  }
  return rest.empty() || (take_prefix(rest, ":") && std::ranges::all_of(rest, is_digit));
}

std::optional<UriParts> parse_uri(std::string_view text) {
  const auto [uri, fragment] = split_fragment(text);
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; };
  if (std::ranges::any_of(uri, is_control) || !percent_decode(fragment)) return std::nullopt;
  const UriParts parts = parts_of(uri);
  if (parts.is_opaque()) return parts;
  const bool has_bad_scheme = contains(parts.path.substr(0, parts.path.find('/')), ":");
  if (has_bad_scheme || !percent_decode(parts.path)) return std::nullopt;
  if (!parts.authority.empty() && !is_authority(parts.authority.substr(2))) return std::nullopt;
  return parts;
}

}  // namespace

UriWithFragment split_fragment(std::string_view text) {
  const std::string_view uri = take_bytes(text, text.find('#'));
  take_prefix(text, "#");
  return {uri, text};
}

std::optional<std::string> percent_decode(std::string_view text) {
  std::string decoded(take_bytes(text, text.find('%')));
  while (take_prefix(text, "%")) {
    const std::string_view digits = take_bytes(text, 2);
    const auto byte = parse_uint(digits, 16);
    if (!byte || digits.size() != 2) return std::nullopt;
    append(decoded, static_cast<char>(*byte), take_bytes(text, text.find('%')));
  }
  return decoded;
}

std::string resolve_uri(std::string_view base, std::string_view reference) {
  const UriParts from = parts_of(base);
  const UriParts to = parts_of(reference);
  if (to.is_opaque()) return concat(ascii_lower(to.scheme), to.path, to.query);
  if (reference.empty() || (from.is_opaque() && to.scheme.empty())) return std::string(base);

  const bool has_own_root = !to.scheme.empty() || !to.authority.empty();
  std::string path(to.path);
  if (!has_own_root && !path.starts_with('/')) {
    path.insert(0, path.empty() ? from.path : from.path.substr(0, from.path.rfind('/') + 1));
  }
  return concat(ascii_lower(to.scheme.empty() ? from.scheme : to.scheme), has_own_root ? to.authority : from.authority,
                without_dot_segments(path), to.query);
}

bool is_uri(std::string_view text) {
  const auto parts = parse_uri(text);
  return parts && !parts->scheme.empty();
}

bool is_uri_reference(std::string_view text) { return !contains(text, "\\") && parse_uri(text); }

bool is_uri_template(std::string_view text) {
  const auto parts = parse_uri(text);
  if (!parts) return false;
  bool is_inside = false;
  for (const char c : parts->is_opaque() ? "" : parts->path) {
    if (is_inside ? c == '{' || c == '/' : c == '}') return false;
    if (c == '{' || c == '}') is_inside = !is_inside;
  }
  return !is_inside;
}

bool is_ipv6(std::string_view text) {
  in6_addr address{};
  return text.find('\0') == std::string_view::npos && inet_pton(AF_INET6, std::string(text).c_str(), &address) == 1;
}

}  // namespace chartplan::chart::schema
