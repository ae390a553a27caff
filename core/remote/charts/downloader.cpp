#include "core/remote/charts/downloader.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"

namespace chartplan::remote::charts {
namespace {

// Counts a body on its way to the download's sink, or else into memory.
class Meter final : public http::BodySink {
 public:
  Meter(const Download& download, const Progress& progress) : download_(&download), progress_(&progress) {}

  void begin(const http::Response& head) override {
    body_.clear();
    done_ = total_ = 0;
    if (head.header("content-encoding").empty()) {
      const std::string length(head.header("content-length"));
      std::from_chars(length.data(), length.data() + length.size(), total_);
    }
    if (download_->sink != nullptr) download_->sink->begin(head);
    advance(0);
  }

  void write(std::string_view bytes) override {
    advance(bytes.size());
    if (download_->sink != nullptr) {
      download_->sink->write(bytes);
    } else {
      body_ += bytes;
    }
  }

  std::string take_body() { return std::move(body_); }

 private:
  void advance(std::size_t bytes) {
    done_ += bytes;
    if (std::max(done_, total_) > download_->most_bytes) {
      throw Error(ErrorCode::limit,
                  concat(download_->subject, " is larger than its limit of ", download_->most_bytes, " bytes"));
    }
    if (download_->stage != nullptr && *progress_) (*progress_)(download_->stage, download_->subject, done_, total_);
  }

  const Download* download_;
  const Progress* progress_;
  std::string body_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

bool is_redirect(const http::Response& reply) {
  const int status = reply.status;
  return ((status >= 301 && status <= 303) || status == 307 || status == 308) && !reply.header("location").empty();
}

// Not repeated in the error, since a redirect's address often holds a signature.
http::Url web_address(const std::string& text, const std::string& subject) {
  std::optional<http::Url> url = http::parse_url(text);
  if (!url || (url->scheme != "http" && url->scheme != "https")) {
    throw Error(ErrorCode::bad_reply, concat("the address given for ", subject, " is not an HTTP or HTTPS URL"));
  }
  return std::move(*url);
}

// Go's rule for which redirects keep the Authorization header. Ports do not count.
bool is_within_domain(const http::Url& url, const std::string& domain) {
  return url.host == domain || url.host.ends_with('.' + domain);
}

}  // namespace

void Reply::require_success(const std::string& subject) const {
  if (is_success()) return;
  const std::string answer = concat(url.origin(), " answered ", status, " for ", subject);
  if (status == 404) throw Error(ErrorCode::not_found, answer + ": it is not there");
  if (status != 401 && status != 403) throw Error(ErrorCode::bad_reply, answer);
  const auto refusal = [&](std::string_view why) {
    return Error(status == 401 ? ErrorCode::unauthorized : ErrorCode::forbidden, concat(answer, ": ", why));
  };
  if (sent_credentials) throw refusal("it did not accept the credentials, or they do not give access to that");
  if (!withheld_credentials) throw refusal("it needs a login; give a username and a password, or store them with Helm");
  if (has_left_domain) throw refusal("credentials do not follow a redirect to another domain");
  throw refusal("the credentials are for another server").advising(Remedy::pass_credentials);
}

Reply Downloader::send(const Site& site, const Download& download, const http::Url& url, bool is_in_domain) {
  const bool is_trusted = site.is_at(url) || (site.access.pass_credentials && is_in_domain);
  const bool has_credentials = !site.authorization.empty();
  Meter meter(download, settings_->progress);
  http::Request request{.url = url.text(),
                        .headers = download.headers,
                        .body = download.form,
                        .tls = is_trusted ? site.access.tls : site.access.for_other_server().tls,
                        .accepts_gzip = download.accepts_gzip,
                        .patience = http::Patience::with_silence(settings_->timeout),
                        .sink = &meter,
                        .subject = download.subject};
  if (has_credentials && is_trusted) request.headers.emplace_back("Authorization", site.authorization);
  Reply reply{client_.send(request), url};
  reply.sent_credentials = has_credentials && is_trusted;
  reply.withheld_credentials = (has_credentials && !is_trusted) || site.access.has_withheld_login;
  reply.has_left_domain = !is_in_domain;
  reply.body = meter.take_body();
  return reply;
}

Reply Downloader::get(const Site& site, const Download& download) {
  constexpr int most_redirects = 10;
  if (settings_->cache_use == CacheUse::only) {
    throw Error(ErrorCode::not_found,
                concat(download.subject,
                       " would have to be downloaded, and downloads are turned off; the cache serves only a chart that "
                       "was loaded before and is pinned by an exact version or a digest"));
  }
  http::Url url = web_address(download.url, download.subject);
  const std::string domain = url.host;
  bool is_in_domain = true;
  for (int redirects = 0; redirects <= most_redirects; ++redirects) {
    is_in_domain = is_in_domain && is_within_domain(url, domain);
    Reply reply = send(site, download, url, is_in_domain);
    if (!is_redirect(reply) || !download.form.empty()) return reply;
    url = web_address(follow_link(url.text(), reply.header("location")), download.subject);
    if (reply.url.scheme == "https" && url.scheme == "http" && !settings_->plain_http) {
      throw Error(ErrorCode::tls, concat(reply.url.origin(), " redirects ", download.subject, " to ", url.origin(),
                                         ", which is not encrypted"))
          .advising(Remedy::plain_http);
    }
  }
  throw Error(ErrorCode::bad_reply, concat(url.origin(), " redirects ", download.subject, " without end"));
}

}  // namespace chartplan::remote::charts
