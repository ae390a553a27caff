// One attempt at one request: it gathers the reply within the limits, and judges how it ended.
#pragma once

#include <chrono>
#include <exception>
#include <string_view>

#include "core/remote/http/easy_handle.h"
#include "core/remote/http/message.h"

namespace chartplan::remote::http {

using Clock = std::chrono::steady_clock;

class Transfer {
 public:
  Transfer(const Request& request, CURLM* multi, bool may_share, bool ignores_encoding);  // starts it
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer();

  static Transfer& of(CURL* handle);

  void check_time() const;  // throws `unreachable` once the request's patience is spent
  Clock::time_point last_heard() const { return last_heard_; }
  const std::string& peer() const { return handle_.peer(); }
  void end(CURLcode result);
  bool has_failed() const { return result_ != CURLE_OK; }  // to bring any whole reply
  bool has_ended() const { return has_ended_; }

  // For a transfer that has ended.
  bool has_unknown_encoding() const;
  bool is_worth_repeating() const;
  std::chrono::seconds retry_after() const;  // zero if the server named no wait
  Response take_response();                  // throws if no whole reply came

 private:
  template <void (Transfer::*Take)(std::string_view)>
  static std::size_t receive(char* bytes, std::size_t size, std::size_t count, void* self) noexcept;
  void take_header(std::string_view line);
  void take_body(std::string_view bytes);
  void begin_body();

  bool is_tls_failure() const;
  Error failure() const;

  const Request* request_;
  CURLM* multi_;
  EasyHandle handle_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_heard_ = started_;

  Response response_;
  std::size_t header_bytes_ = 0;
  std::size_t body_bytes_ = 0;
  bool is_head_whole_ = false;
  bool has_body_begun_ = false;
  BodySink* sink_ = nullptr;  // set once the reply has turned out a success

  bool has_ended_ = false;
  CURLcode result_ = CURLE_OK;
  std::exception_ptr thrown_;  // by a callback, which must not throw through libcurl
};

}  // namespace chartplan::remote::http
