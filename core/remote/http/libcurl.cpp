#include "core/remote/http/libcurl.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/remote/shared_library.h"

namespace chartplan::remote::http {
namespace {

// It is never shut down, because the host may be using it too.
Libcurl load_libcurl() {
  const SharedLibrary library("libcurl.so.4", ErrorCode::unreachable, "the network needs libcurl 7.77 or later");
  constexpr unsigned least_version = 0x074D00;
  const decltype(&curl_version_info) version_info = library.find("curl_version_info");
  if (const curl_version_info_data* found = version_info(CURLVERSION_FIRST); found->version_num < least_version) {
    library.refuse(concat("it is version ", found->version));
  }
  const decltype(&curl_global_init) global_init = library.find("curl_global_init");
  if (global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) library.refuse("it failed to start");
  return {
      .easy_init = library.find("curl_easy_init"),
      .easy_cleanup = library.find("curl_easy_cleanup"),
      .easy_setopt = library.find("curl_easy_setopt"),
      .easy_getinfo = library.find("curl_easy_getinfo"),
      .easy_strerror = library.find("curl_easy_strerror"),
      .multi_init = library.find("curl_multi_init"),
      .multi_cleanup = library.find("curl_multi_cleanup"),
      .multi_setopt = library.find("curl_multi_setopt"),
      .multi_add_handle = library.find("curl_multi_add_handle"),
      .multi_remove_handle = library.find("curl_multi_remove_handle"),
      .multi_perform = library.find("curl_multi_perform"),
      .multi_poll = library.find("curl_multi_poll"),
      .multi_info_read = library.find("curl_multi_info_read"),
      .multi_strerror = library.find("curl_multi_strerror"),
      .slist_append = library.find("curl_slist_append"),
      .slist_free_all = library.find("curl_slist_free_all"),
      .url = library.find("curl_url"),
      .url_cleanup = library.find("curl_url_cleanup"),
      .url_set = library.find("curl_url_set"),
      .url_get = library.find("curl_url_get"),
      .free = library.find("curl_free"),
  };
}

}  // namespace

const Libcurl& libcurl() {
  static const Libcurl loaded = load_libcurl();
  return loaded;
}

void check_multi(CURLMcode code) {
  if (code != CURLM_OK) throw Error(ErrorCode::internal, concat("libcurl failed: ", libcurl().multi_strerror(code)));
}

}  // namespace chartplan::remote::http
