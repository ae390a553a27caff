#include "core/remote/http/url.h"

#include <memory>
#include <new>

#include "core/base/strings.h"
#include "core/remote/http/libcurl.h"

namespace chartplan::remote::http {

std::string_view Url::port_or_default() const {
  if (!port.empty()) return port;
  return scheme == "https" ? "443" : "80";
}

std::string Url::authority() const { return port.empty() ? host : concat(host, ':', port); }
std::string Url::origin() const { return concat(scheme, "://", authority()); }
std::string Url::text() const { return concat(scheme, "://", user_info, authority(), target); }

std::optional<Url> parse_url(const std::string& text) {
  const Libcurl& curl = libcurl();
  const std::unique_ptr<CURLU, decltype(curl.url_cleanup)> parsed(curl.url(), curl.url_cleanup);
  if (!parsed) throw std::bad_alloc();
  if (text.find('\0') != std::string::npos || !contains(text, "://") ||
      curl.url_set(parsed.get(), CURLUPART_URL, text.c_str(), CURLU_NON_SUPPORT_SCHEME | CURLU_PATH_AS_IS) !=
          CURLUE_OK) {
    return std::nullopt;
  }
  const auto part = [&](CURLUPart which) {
    char* bytes = nullptr;
    curl.url_get(parsed.get(), which, &bytes, 0);
    const std::unique_ptr<char, decltype(curl.free)> owner(bytes, curl.free);
    return std::string(bytes == nullptr ? "" : bytes);
  };
  Url url{.scheme = part(CURLUPART_SCHEME),
          .host = ascii_lower(part(CURLUPART_HOST)),
          .port = part(CURLUPART_PORT),
          .target = part(CURLUPART_PATH)};
  if (url.host.empty()) return std::nullopt;
  if (const std::string user = concat(part(CURLUPART_USER), ':', part(CURLUPART_PASSWORD)); user != ":") {
    url.user_info = concat(user, '@');
  }
  if (const std::string query = part(CURLUPART_QUERY); !query.empty()) append(url.target, '?', query);
  return url;
}

std::string join_host_port(std::string_view host, std::string_view port) {
  const bool needs_brackets = contains(host, ":") && !host.starts_with('[');
  return needs_brackets ? concat('[', host, "]:", port) : concat(host, ':', port);
}

std::string percent_encode(std::string_view text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : text) {
    if (is_alnum(c) || c == '-' || c == '_' || c == '.' || c == '~') {
      encoded += c;
    } else {
      const auto byte = static_cast<unsigned char>(c);
      append(encoded, '%', digits[byte / 16U], digits[byte % 16U]);
    }
  }
  return encoded;
}

}  // namespace chartplan::remote::http
