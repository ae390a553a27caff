// GETs that follow redirects and report their progress. Each step of a redirect is judged afresh, so a site's password,
// token and client certificate go to that site alone. Even `pass_credentials` lets no redirect take a password or a
// token out of the domain where it began.
#pragma once

#include <cstddef>
#include <limits>
#include <string>

#include "core/remote/charts/site.h"
#include "core/remote/http/client.h"

namespace chartplan::remote::charts {

struct Download {
  std::string url;
  std::string subject;  // for errors and progress
  http::Headers headers;
  std::string form;             // is posted, and follows no redirect
  const char* stage = nullptr;  // of progress; none is reported without it
  bool accepts_gzip = false;
  std::size_t most_bytes = std::numeric_limits<std::size_t>::max();
  http::BodySink* sink = nullptr;
};

struct Reply : http::Response {
  http::Url url;  // after the redirects
  bool sent_credentials = false;
  bool withheld_credentials = false;
  bool has_left_domain = false;  // by a redirect

  // Throws `unauthorized`, `forbidden`, `not_found` or `bad_reply`, with what can be done about it.
  void require_success(const std::string& subject) const;
};

class Downloader {
 public:
  explicit Downloader(const Settings& settings) : settings_(&settings) {}

  // Any status is a result.
  Reply get(const Site& site, const Download& download);

 private:
  Reply send(const Site& site, const Download& download, const http::Url& url, bool is_in_domain);

  const Settings* settings_;
  http::Client client_;
};

}  // namespace chartplan::remote::charts
