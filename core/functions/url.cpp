// Sprig's urlParse and urlJoin, which follow Go's net/url.
#include <arpa/inet.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/value/print.h"

namespace chartplan::functions {
namespace {

// The punctuation that each part of a URL may hold unescaped, besides "-_.~".
constexpr std::string_view host_punctuation = "!$&'()*+,;=:[]<>\"";
constexpr std::string_view user_punctuation = "$&+,;=";
constexpr std::string_view path_punctuation = "$&+,/:;=@";
constexpr std::string_view fragment_punctuation = "$&+,/:;=?@!()*";
constexpr std::string_view written_userinfo_punctuation = ":!$&'()*+,;=%@";

bool is_url_safe(char c, std::string_view punctuation) {
  return is_alnum(c) || contains("-_.~", {&c, 1}) || contains(punctuation, {&c, 1});
}

bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }

std::string percent_encode(std::string_view text, std::string_view punctuation) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string out;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_url_safe(c, punctuation)) {
      out += c;
    } else {
      append(out, '%', digits[byte / 16], digits[byte % 16]);
      check_string_size(out.size());
    }
  }
  return out;
}

// Takes what follows the first separator, and drops that too.
std::string_view take_tail(std::string_view& text, char separator) {
  std::string_view tail = text;
  text = take_bytes(tail, tail.find(separator));
  take_bytes(tail, 1);
  return tail;
}

bool is_optional_port(std::string_view text) {
  return text.empty() || (text[0] == ':' && std::ranges::all_of(text.substr(1), is_digit));
}

std::string_view hostname_of(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && is_optional_port(host.substr(colon))) host = host.substr(0, colon);
  return host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
}

struct UrlParts {
  std::string scheme;
  std::string opaque;
  std::string userinfo;  // escaped
  std::string host;
  std::string path;
  std::string query;  // as written
  std::string fragment;
};

class UrlParser {
 public:
  UrlParser(std::string_view url, std::string_view purpose, const HelmVersion& helm)
      : url_(url), purpose_(purpose), helm_(helm) {}

  UrlParts parse() && {
    std::string_view rest = url_;
    const std::string_view fragment = take_tail(rest, '#');
    if (std::ranges::any_of(rest, [](unsigned char c) { return c < ' ' || c == 0x7F; })) {
      reject("net/url: invalid control character in URL");
    }
    parts_.scheme = take_scheme(rest);
    parts_.query = take_tail(rest, '?');
    if (!parts_.scheme.empty() && !rest.starts_with('/')) {
      parts_.opaque = rest;
    } else {
      read_hierarchy(rest);
    }
    parts_.fragment = decode(fragment);
    return std::move(parts_);
  }

 private:
  [[noreturn]] void reject(std::string_view why) const {
    fail(concat("unable to parse ", purpose_, ": parse ", go_quote(url_), ": ", why));
  }

  std::string decode(std::string_view text, bool (*may_be_escaped)(char) = nullptr) const {
    std::string out;
    for (out += take_bytes(text, text.find('%')); !text.empty(); out += take_bytes(text, text.find('%'))) {
      const std::string_view escape = take_bytes(text, 3);
      unsigned char byte = 0;
      const bool is_hex = std::from_chars(escape.begin() + 1, escape.end(), byte, 16).ptr - escape.begin() == 3;
      out += static_cast<char>(byte);
      if (!is_hex || (may_be_escaped != nullptr && byte != '%' && !may_be_escaped(out.back()))) {
        reject(concat("invalid URL escape ", go_quote(escape)));
      }
    }
    return out;
  }

  std::string take_scheme(std::string_view& text) const {
    if (text.starts_with(':')) reject("missing protocol scheme");
    std::string_view rest = text;
    const std::string_view scheme = take_while(rest, [](char c) { return is_alnum(c) || contains("+-.", {&c, 1}); });
    if (scheme.empty() || !is_alpha(scheme[0]) || !take_prefix(rest, ":")) return "";
    text = rest;
    return ascii_lower(scheme);
  }

  void read_hierarchy(std::string_view text) {
    if (contains(text.substr(0, text.find('/')), ":")) reject("first path segment in URL cannot contain colon");
    if ((!parts_.scheme.empty() || !text.starts_with("///")) && take_prefix(text, "//")) {
      std::string_view authority = take_bytes(text, text.find('/'));
      const std::string_view userinfo = take_bytes(authority, authority.rfind('@') + 1);
      read_host(authority);
      if (!userinfo.empty()) read_userinfo(userinfo.substr(0, userinfo.size() - 1));
    }
    parts_.path = decode(text);
  }

  void read_userinfo(std::string_view text) {
    if (!std::ranges::all_of(text, [](char c) { return is_url_safe(c, written_userinfo_punctuation); })) {
      reject("net/url: invalid userinfo");
    }
    parts_.userinfo = percent_encode(decode(take_bytes(text, text.find(':'))), user_punctuation);
    if (take_prefix(text, ":")) append(parts_.userinfo, ':', percent_encode(decode(text), user_punctuation));
  }

  // With the colon that introduces it.
  std::string_view port_of(std::string_view host) const {
    if (host.starts_with('[')) {
      if (!contains(host, "]")) reject("missing ']' in host");
      return host.substr(host.rfind(']') + 1);
    }
    const bool takes_one_colon = helm_.checks_colons_in_hosts && (parts_.scheme == "http" || parts_.scheme == "https");
    take_bytes(host, takes_one_colon ? host.find(':') : host.rfind(':'));
    return host;
  }

  void read_host(std::string_view host) {
    if (helm_.checks_ipv6_hosts && host.find('[', 1) != std::string_view::npos) reject("invalid IP-literal");
    const std::string_view port = port_of(host);
    if (!is_optional_port(port)) reject(concat("invalid port ", go_quote(port), " after host"));
    for (const char c : host) {
      if (c == '%' || is_beyond_ascii(c) || is_url_safe(c, host_punctuation)) continue;
      reject(concat("invalid character ", go_quote({&c, 1}), " in host name"));
    }
    // Only the zone of an IPv6 address may have ASCII escaped.
    const bool is_literal = host.starts_with('[');
    parts_.host = decode(take_bytes(host, is_literal ? host.find("%25") : host.size()), is_beyond_ascii);
    parts_.host += decode(host, [](char c) { return c == ' ' || is_url_safe(c, host_punctuation); });
    if (is_literal && helm_.checks_ipv6_hosts) check_ipv6(hostname_of(parts_.host));
  }

  void check_ipv6(std::string_view literal) const {
    const std::string address(take_bytes(literal, literal.find('%')));
    in6_addr ignored{};
    if (literal == "%" || inet_pton(AF_INET6, address.c_str(), &ignored) != 1) reject("invalid IP-literal");
  }

  std::string_view url_;
  std::string_view purpose_;
  const HelmVersion& helm_;
  UrlParts parts_;
};

Ref<Map> url_parse(const Call& call, std::string_view text) {
  const UrlParts url = UrlParser(text, "url", call.helm()).parse();
  return make<Map>(std::vector<Map::Entry>{{"fragment", url.fragment},
                                           {"host", url.host},
                                           {"hostname", hostname_of(url.host)},
                                           {"opaque", url.opaque},
                                           {"path", url.path},
                                           {"query", url.query},
                                           {"scheme", url.scheme},
                                           {"userinfo", url.userinfo}});
}

std::string_view url_part(const Map& parts, std::string_view key) {
  const Value* part = parts.find(key);
  if (part == nullptr) return "";
  if (!part->is_string()) {
    fail(concat("unable to parse ", key, " key, must be of type string, but ", kind_name(*part), " found"));
  }
  return part->string();
}

// With its "@". Sprig reads it as part of a URL, where a "/", "?" or "#" ends the authority before the "@".
std::string joined_userinfo(std::string_view userinfo, const HelmVersion& helm) {
  if (userinfo.empty()) return "";
  const UrlParts url = UrlParser(concat("proto://", userinfo, "@host"), "userinfo in dict", helm).parse();
  return url.userinfo.empty() ? "" : url.userinfo + '@';
}

std::string url_join(const Call& call, Map& parts) {
  const std::string_view scheme = url_part(parts, "scheme");
  const std::string_view host = url_part(parts, "host");
  const std::string_view path = url_part(parts, "path");
  const std::string_view query = url_part(parts, "query");
  const std::string_view opaque = url_part(parts, "opaque");
  const std::string_view fragment = url_part(parts, "fragment");
  const std::string authority =
      joined_userinfo(url_part(parts, "userinfo"), call.helm()) + percent_encode(host, host_punctuation);

  std::string out = concat(scheme, scheme.empty() ? "" : ":", opaque);
  if (opaque.empty()) {
    if (!authority.empty() || (!scheme.empty() && !path.empty())) append(out, "//", authority);
    if (!host.empty() && !path.empty() && !path.starts_with('/')) out += '/';
    if (out.empty() && contains(path.substr(0, path.find('/')), ":")) out += "./";  // or it would read as a scheme
    out += path == "*" ? "*" : percent_encode(path, path_punctuation);
  }
  if (!query.empty()) append(out, '?', query);
  if (!fragment.empty()) append(out, '#', percent_encode(fragment, fragment_punctuation));
  return out;
}

}  // namespace

void define_url(FunctionTable& table) {
  define<url_parse>(table, "urlParse");
  define<url_join>(table, "urlJoin");
}

}  // namespace chartplan::functions
