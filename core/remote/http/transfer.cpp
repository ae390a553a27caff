#include "core/remote/http/transfer.h"

#include <algorithm>
#include <initializer_list>

#include "core/base/budget.h"

namespace chartplan::remote::http {
namespace {

constexpr std::size_t most_header_bytes = 256U << 10U;

template <typename Code>
bool is_among(Code code, std::initializer_list<Code> codes) {
  return std::ranges::find(codes, code) != codes.end();
}

std::string spell_duration(std::chrono::milliseconds time) {
  return time.count() % 1000 == 0 ? concat(time.count() / 1000, " s") : concat(time.count(), " ms");
}

}  // namespace

template <void (Transfer::*Take)(std::string_view)>
std::size_t Transfer::receive(char* bytes, std::size_t size, std::size_t count, void* self) noexcept {
  auto& transfer = *static_cast<Transfer*>(self);
  try {
    check_cancelled();
    (transfer.*Take)({bytes, size * count});
    transfer.last_heard_ = Clock::now();
    return size * count;
  } catch (...) {
    transfer.thrown_ = std::current_exception();
    return 0;
  }
}

Transfer::Transfer(const Request& request, CURLM* multi, bool may_share, bool ignores_encoding)
    : request_(&request), multi_(multi), handle_(request) {
  if (request.shares_connection && may_share) handle_.share_connection();
  if (request.accepts_gzip && !ignores_encoding) handle_.set(CURLOPT_ACCEPT_ENCODING, "gzip");
  handle_.set(CURLOPT_PRIVATE, this);
  handle_.set(CURLOPT_HEADERDATA, this);
  handle_.set(CURLOPT_HEADERFUNCTION, &receive<&Transfer::take_header>);
  handle_.set(CURLOPT_WRITEDATA, this);
  handle_.set(CURLOPT_WRITEFUNCTION, &receive<&Transfer::take_body>);
  check_multi(libcurl().multi_add_handle(multi_, handle_.get()));
}

Transfer::~Transfer() { libcurl().multi_remove_handle(multi_, handle_.get()); }

Transfer& Transfer::of(CURL* handle) {
  void* self = nullptr;
  libcurl().easy_getinfo(handle, CURLINFO_PRIVATE, &self);
  return *static_cast<Transfer*>(self);
}

void Transfer::take_header(std::string_view line) {
  header_bytes_ += line.size();
  if (header_bytes_ > most_header_bytes) {
    throw Error(ErrorCode::bad_reply, concat(handle_.peer(), " sent headers without end"));
  }
  if (line.starts_with("HTTP/")) {
    response_.headers.clear();  // those of an interim reply
    is_head_whole_ = false;
  } else if (trim_space(line).empty()) {
    is_head_whole_ = true;
  } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    response_.headers.emplace_back(ascii_lower(line.substr(0, colon)), trim_space(line.substr(colon + 1)));
  }
}

void Transfer::begin_body() {
  if (std::exchange(has_body_begun_, true)) return;
  response_.status = static_cast<int>(handle_.info<long>(CURLINFO_RESPONSE_CODE));
  if (response_.is_success()) sink_ = request_->sink;
  if (sink_ != nullptr) sink_->begin(response_);
}

void Transfer::take_body(std::string_view bytes) {
  begin_body();
  body_bytes_ += bytes.size();
  if (const std::size_t limit = Budget::limits().reply_bytes; body_bytes_ > limit) {
    throw Error(ErrorCode::limit,
                concat("a reply of ", handle_.peer(), " is too large (the limit `reply_bytes` is ", limit, ')'));
  }
  if (sink_ != nullptr) {
    sink_->write(bytes);
  } else {
    response_.body += bytes;
  }
}

void Transfer::check_time() const {
  const Patience& patience = request_->patience;
  const Clock::time_point now = Clock::now();
  if (now - last_heard_ > patience.silence) {
    throw Error(ErrorCode::unreachable, concat(handle_.peer(), " sent nothing for ", spell_duration(patience.silence),
                                               "; try again, or with a longer timeout"));
  }
  if (now - started_ > patience.total) {
    throw Error(ErrorCode::unreachable,
                concat(handle_.peer(), " did not finish its reply in ", spell_duration(patience.total)));
  }
}

void Transfer::end(CURLcode result) {
  if (thrown_) std::rethrow_exception(thrown_);
  has_ended_ = true;
  // libcurl takes a reply that breaks off among its headers for a whole one with no body.
  result_ = result == CURLE_OK && !is_head_whole_ ? CURLE_PARTIAL_FILE : result;
  if (result_ == CURLE_OK) begin_body();
}

// A handshake that is merely cut off is a broken connection. Under TLS 1.3, a server's refusal of our certificate
// arrives after the handshake, as an alert.
bool Transfer::is_tls_failure() const {
  const std::string_view explanation = handle_.explain(result_);
  if (result_ == CURLE_SSL_CONNECT_ERROR) return !contains(explanation, "reset") && !contains(explanation, "SYSCALL");
  if (is_among(result_, {CURLE_RECV_ERROR, CURLE_SEND_ERROR})) return contains(explanation, " alert ");
  return is_among(result_, {CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CERTPROBLEM, CURLE_SSL_CIPHER,
                            CURLE_SSL_CACERT_BADFILE, CURLE_SSL_ISSUER_ERROR, CURLE_SSL_CLIENTCERT});
}

bool Transfer::has_unknown_encoding() const {
  return result_ == CURLE_BAD_CONTENT_ENCODING && response_.header("content-encoding") != "gzip";
}

bool Transfer::is_worth_repeating() const {
  if (result_ == CURLE_OK) return is_among(response_.status, {429, 500, 502, 503, 504});
  return !is_tls_failure() &&
         is_among(result_, {CURLE_RECV_ERROR, CURLE_SEND_ERROR, CURLE_GOT_NOTHING, CURLE_PARTIAL_FILE,
                            CURLE_SSL_CONNECT_ERROR, CURLE_HTTP2, CURLE_HTTP2_STREAM});
}

std::chrono::seconds Transfer::retry_after() const {
  constexpr curl_off_t one_year = 365L * 24 * 60 * 60;  // keeps the conversion to finer units from overflowing
  return std::chrono::seconds(std::clamp<curl_off_t>(handle_.info<curl_off_t>(CURLINFO_RETRY_AFTER), 0, one_year));
}

Error Transfer::failure() const {
  const std::string_view explanation = handle_.explain(result_);
  if (is_tls_failure()) {
    const std::string_view advice = result_ == CURLE_PEER_FAILED_VERIFICATION
                                        ? "; check the address, and give the authority that signed its certificate"
                                        : "";
    return {ErrorCode::tls, concat("TLS with ", handle_.peer(), " failed: ", explanation, advice)};
  }
  if (header_bytes_ > 0 || is_among(result_, {CURLE_WEIRD_SERVER_REPLY, CURLE_UNSUPPORTED_PROTOCOL})) {
    return {ErrorCode::bad_reply, concat("the reply of ", handle_.peer(), " is cut short or garbled: ", explanation)};
  }
  return {ErrorCode::unreachable, concat("cannot reach ", handle_.peer(), ": ", explanation)};
}

Response Transfer::take_response() {
  if (result_ != CURLE_OK) throw failure();
  return std::move(response_);
}

}  // namespace chartplan::remote::http
