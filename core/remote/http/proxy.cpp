#include "core/remote/http/proxy.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/remote/environment.h"

namespace chartplan::remote::http {
namespace {

// Four or sixteen bytes, or none if the host is a name.
std::string address_bytes(std::string_view host) {
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const std::string text(host);
  std::array<char, 16> bytes{};
  if (inet_pton(AF_INET, text.c_str(), bytes.data()) == 1) return {bytes.data(), 4};
  if (inet_pton(AF_INET6, text.c_str(), bytes.data()) == 1) return {bytes.data(), 16};
  return {};
}

bool is_in_network(std::string_view address, std::string_view network) {
  const std::size_t slash = network.find('/');
  const std::string prefix = address_bytes(network.substr(0, slash));
  const std::string_view length = network.substr(slash + 1);
  std::size_t bits = 0;
  if (std::from_chars(length.begin(), length.end(), bits).ec != std::errc()) return false;
  if (address.empty() || prefix.size() != address.size() || bits > prefix.size() * 8) return false;
  for (std::size_t bit = 0; bit < bits; ++bit) {
    if ((static_cast<unsigned char>(address[bit / 8] ^ prefix[bit / 8]) & (0x80U >> (bit % 8))) != 0) return false;
  }
  return true;
}

bool entry_covers(std::string_view entry, const Url& url) {
  if (entry == "*") return true;
  const std::string address = address_bytes(url.host);
  if (contains(entry, "/")) return is_in_network(address, entry);
  if (const std::size_t colon = entry.rfind(':'); colon != std::string_view::npos && address_bytes(entry).empty()) {
    if (entry.substr(colon + 1) != url.port_or_default()) return false;
    entry = entry.substr(0, colon);
  }
  if (!address.empty()) return address == address_bytes(entry);
  if (entry.starts_with("*.")) entry.remove_prefix(1);
  if (entry.starts_with('.')) return url.host.ends_with(entry);
  return !entry.empty() && (url.host == entry || url.host.ends_with(concat('.', entry)));
}

std::string either_variable(const char* upper, const char* lower) {
  std::string value = environment_variable(upper);
  return value.empty() ? environment_variable(lower) : value;
}

std::string proxy_from_environment(const Url& url) {
  if (bypasses_proxy(url, either_variable("NO_PROXY", "no_proxy"))) return {};
  return url.scheme == "https" ? either_variable("HTTPS_PROXY", "https_proxy")
                               : either_variable("HTTP_PROXY", "http_proxy");
}

}  // namespace

bool bypasses_proxy(const Url& url, std::string_view no_proxy) {
  if (url.host == "localhost") return true;
  const std::string entries = concat("127.0.0.0/8,::1,", ascii_lower(no_proxy));
  return std::ranges::any_of(split(entries, ","),
                             [&](std::string_view entry) { return entry_covers(trim_space(entry), url); });
}

std::optional<Url> proxy_for(const Url& url, const std::string& chosen) {
  const std::string text = chosen.empty() ? proxy_from_environment(url) : chosen;
  if (text.empty()) return std::nullopt;
  std::optional<Url> proxy = parse_url(contains(text, "://") ? text : concat("http://", text));
  if (proxy && proxy->scheme == "socks5") proxy->scheme = "socks5h";  // Go leaves names for the proxy to resolve
  if (!proxy || (proxy->scheme != "http" && proxy->scheme != "https" && proxy->scheme != "socks5h")) {
    throw Error(ErrorCode::invalid_request,
                concat("the proxy for ", url.origin(), " is not an http, https or socks5 URL"));
  }
  if (proxy->scheme != "socks5h") proxy->port = std::string(proxy->port_or_default());  // libcurl would take 1080
  return proxy;
}

}  // namespace chartplan::remote::http
