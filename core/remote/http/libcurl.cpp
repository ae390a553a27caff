#include "core/remote/http/libcurl.h"

#include <dlfcn.h>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan::remote::http {
namespace {

[[noreturn]] void refuse_libcurl(std::string_view reason) {
  throw Error(ErrorCode::unreachable, concat("the network needs libcurl 7.77 or later, which did not load: ", reason));
}

// Converts to whichever function pointer it initializes.
struct CurlSymbol {
  void* address;

  template <typename Function>
  operator Function*() const {
    return reinterpret_cast<Function*>(address);
  }
};

// It is never unloaded or shut down, because the host may be using it too.
Libcurl load_libcurl() {
  void* library = dlopen("libcurl.so.4", RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) refuse_libcurl(dlerror());  // NOLINT(concurrency-mt-unsafe): glibc keeps it per thread
  const auto find = [library](const char* name) {
    void* address = dlsym(library, name);
    if (address == nullptr) refuse_libcurl(concat("it has no ", name));
    return CurlSymbol{address};
  };
  constexpr unsigned least_version = 0x074D00;
  const decltype(&curl_version_info) version_info = find("curl_version_info");
  if (const curl_version_info_data* found = version_info(CURLVERSION_FIRST); found->version_num < least_version) {
    refuse_libcurl(concat("it is version ", found->version));
  }
  const decltype(&curl_global_init) global_init = find("curl_global_init");
  if (global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) refuse_libcurl("it failed to start");
  return {
      .easy_init = find("curl_easy_init"),
      .easy_cleanup = find("curl_easy_cleanup"),
      .easy_setopt = find("curl_easy_setopt"),
      .easy_getinfo = find("curl_easy_getinfo"),
      .easy_strerror = find("curl_easy_strerror"),
      .multi_init = find("curl_multi_init"),
      .multi_cleanup = find("curl_multi_cleanup"),
      .multi_setopt = find("curl_multi_setopt"),
      .multi_add_handle = find("curl_multi_add_handle"),
      .multi_remove_handle = find("curl_multi_remove_handle"),
      .multi_perform = find("curl_multi_perform"),
      .multi_poll = find("curl_multi_poll"),
      .multi_info_read = find("curl_multi_info_read"),
      .multi_strerror = find("curl_multi_strerror"),
      .slist_append = find("curl_slist_append"),
      .slist_free_all = find("curl_slist_free_all"),
      .url = find("curl_url"),
      .url_cleanup = find("curl_url_cleanup"),
      .url_set = find("curl_url_set"),
      .url_get = find("curl_url_get"),
      .free = find("curl_free"),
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
