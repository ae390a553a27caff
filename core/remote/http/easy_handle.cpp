#include "core/remote/http/easy_handle.h"

#include <algorithm>
#include <new>

#include "core/remote/http/proxy.h"
#include "core/remote/http/roots.h"

namespace chartplan::remote::http {
namespace {

template <typename Lines>
void add_line(Lines& lines, const std::string& line) {
  curl_slist* first = libcurl().slist_append(lines.get(), line.c_str());
  if (first == nullptr) throw std::bad_alloc();
  if (!lines) lines.reset(first);
}

bool is_control_byte(char c) { return (c >= 0 && c < ' ' && c != '\t') || c == '\x7F'; }

}  // namespace

EasyHandle::EasyHandle(const Request& request) {
  if (!handle_) throw std::bad_alloc();
  const std::optional<Url> url = parse_url(request.url);
  if (!url || (url->scheme != "http" && url->scheme != "https")) {
    throw Error(ErrorCode::invalid_request, "the address of a server is not an http or https URL");
  }
  set(CURLOPT_ERRORBUFFER, explanation_.data());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_USERAGENT, "chartplan");
  set(CURLOPT_TCP_KEEPALIVE, 1L);
  set(CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
  if (!request.body.empty()) {
    set(CURLOPT_CUSTOMREQUEST, request.body_method.c_str());
    set(CURLOPT_POSTFIELDS, request.body.data());
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
  }
  set_route(*url, request);
  set_tls(request.tls, url->scheme == "https");
  for (const auto& [name, value] : request.headers) add_header(name, value);
  set(CURLOPT_HTTPHEADER, headers_.get());
}

void EasyHandle::share_connection() {
  const long version = CURL_HTTP_VERSION_2TLS;
  if (libcurl().easy_setopt(handle_.get(), CURLOPT_HTTP_VERSION, version) == CURLE_OK) set(CURLOPT_PIPEWAIT, 1L);
}

std::string_view EasyHandle::explain(CURLcode code) const {
  return explanation_.front() == '\0' ? libcurl().easy_strerror(code) : explanation_.data();
}

void EasyHandle::set_route(Url url, const Request& request) {
  peer_ = url.origin();
  const std::optional<Url> proxy = proxy_for(url, request.proxy_url);
  if (proxy) append(peer_, " (through the proxy ", proxy->origin(), ')');
  set(CURLOPT_PROXY, proxy ? proxy->text().c_str() : "");
  if (proxy && proxy->scheme == "https") set_proxy_tls(request);
  set(CURLOPT_NOPROXY, "");
  set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);

  // libcurl verifies the URL's host, so the wanted name goes there, and the connection is sent to the real host.
  if (const std::string& name = request.tls.server_name; !name.empty() && url.scheme == "https") {
    if (!std::ranges::all_of(name, [](char c) { return is_alnum(c) || contains("-._:", {&c, 1}); })) {
      throw Error(ErrorCode::invalid_request, concat("the TLS server name for ", peer_, " is not a host name"));
    }
    add_line(connect_to_, concat("::", url.host, ':', url.port_or_default()));
    set(CURLOPT_CONNECT_TO, connect_to_.get());
    add_header("Host", url.authority());
    url.host = contains(name, ":") ? concat('[', name, ']') : name;
  }
  set(CURLOPT_URL, url.text().c_str());
}

void EasyHandle::set_tls(const Tls& tls, bool is_encrypted) {
  if (!is_encrypted) return;
  set(CURLOPT_SSLVERSION, static_cast<long>(CURL_SSLVERSION_TLSv1_2));
  if (tls.skip_verify) {
    set(CURLOPT_SSL_VERIFYPEER, 0L);
    set(CURLOPT_SSL_VERIFYHOST, 0L);
  }
  const bool takes_named_roots = !tls.skip_verify && tls.authority.empty() && environment_names_roots();
  if (tls.skip_verify || !tls.authority.empty() || takes_named_roots) {
    set(CURLOPT_CAINFO, static_cast<const char*>(nullptr));
    set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  }
  set_pem(CURLOPT_CAINFO_BLOB, takes_named_roots ? system_roots() : tls.authority);
  set_pem(CURLOPT_SSLCERT_BLOB, tls.certificate);
  set_pem(CURLOPT_SSLKEY_BLOB, tls.key);
  set(CURLOPT_KEYPASSWD, "");  // or OpenSSL would ask the terminal for the password of an encrypted key
}

// Go has one set of TLS settings for the proxy and the server. We trust the system's authorities there as well, and
// offer the client's certificate only to a proxy that was named along with it.
void EasyHandle::set_proxy_tls(const Request& request) {
  const Tls& tls = request.tls;
  if (tls.skip_verify) {
    set(CURLOPT_PROXY_SSL_VERIFYPEER, 0L);
    set(CURLOPT_PROXY_SSL_VERIFYHOST, 0L);
  } else if (!tls.authority.empty() || environment_names_roots()) {
    set(CURLOPT_PROXY_CAINFO, static_cast<const char*>(nullptr));
    set(CURLOPT_PROXY_CAPATH, static_cast<const char*>(nullptr));
    set_pem(CURLOPT_PROXY_CAINFO_BLOB, system_roots() + tls.authority);
  }
  if (request.proxy_url.empty()) return;
  set_pem(CURLOPT_PROXY_SSLCERT_BLOB, tls.certificate);
  set_pem(CURLOPT_PROXY_SSLKEY_BLOB, tls.key);
  set(CURLOPT_PROXY_KEYPASSWD, "");
}

void EasyHandle::set_pem(CURLoption option, const std::string& pem) {
  if (pem.empty()) return;
  std::string bytes = pem;  // the blob's pointer is not const
  curl_blob blob{.data = bytes.data(), .len = bytes.size(), .flags = CURL_BLOB_COPY};
  set(option, &blob);
}

void EasyHandle::add_header(std::string_view name, std::string_view value) {
  const std::string line = value.empty() ? concat(name, ';') : concat(name, ": ", value);
  if (std::ranges::any_of(line, is_control_byte)) {
    throw Error(ErrorCode::invalid_request,
                concat("the ", name, " header for ", peer_, " would hold a line break or another control character"));
  }
  add_line(headers_, line);
}

}  // namespace chartplan::remote::http
