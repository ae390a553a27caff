// A libcurl handle, set up to send one Request. The request must outlive it.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/remote/http/libcurl.h"
#include "core/remote/http/message.h"
#include "core/remote/http/url.h"

namespace chartplan::remote::http {

class EasyHandle {
 public:
  // Throws `invalid_request` for a URL, a proxy or a header that cannot be sent.
  explicit EasyHandle(const Request& request);
  EasyHandle(const EasyHandle&) = delete;
  EasyHandle& operator=(const EasyHandle&) = delete;

  CURL* get() const { return handle_.get(); }

  template <typename Argument>
  void set(CURLoption option, Argument argument) {
    if (const CURLcode code = libcurl().easy_setopt(get(), option, argument); code != CURLE_OK) {
      throw Error(ErrorCode::internal,
                  concat("libcurl refused option ", static_cast<int>(option), ": ", libcurl().easy_strerror(code)));
    }
  }

  template <typename Result>
  Result info(CURLINFO what) const {
    Result result{};
    libcurl().easy_getinfo(get(), what, &result);
    return result;
  }

  // The server, and the proxy if there is one. Safe to print.
  const std::string& peer() const { return peer_; }

  void share_connection();  // unless libcurl was built without HTTP/2

  std::string_view explain(CURLcode code) const;

 private:
  using Lines = std::unique_ptr<curl_slist, decltype(Libcurl::slist_free_all)>;

  void set_route(Url url, const Request& request);
  void set_tls(const Tls& tls, bool is_encrypted);
  void set_proxy_tls(const Request& request);
  void set_pem(CURLoption option, const std::string& pem);
  void add_header(std::string_view name, std::string_view value);

  std::string peer_;
  std::array<char, CURL_ERROR_SIZE> explanation_{};
  Lines headers_{nullptr, libcurl().slist_free_all};
  Lines connect_to_{nullptr, libcurl().slist_free_all};
  std::unique_ptr<CURL, decltype(Libcurl::easy_cleanup)> handle_{libcurl().easy_init(), libcurl().easy_cleanup};
};

}  // namespace chartplan::remote::http
