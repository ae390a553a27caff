// A small HTTP client. It may be used from many threads at once, keeps connections open between calls, raises no
// signal and follows no redirect, since only the caller knows which credentials may go where.
//
// Any status is a result. No reply at all is thrown as `unreachable` or `tls`, and one that is cut short or is not HTTP
// as `bad_reply`. The thread's Budget gives the limit `reply_bytes` and cancels a transfer in its middle. An error
// names the server, but never a path, a query, a header or a password.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/remote/http/message.h"

namespace chartplan::remote::http {

class Session;

class Client {
 public:
  Client();  // loads nothing yet
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  Response send(const Request& request);

  // Several at a time, with the replies in the order of the requests. The first error ends them all.
  std::vector<Response> send_all(std::span<const Request> requests);

 private:
  std::unique_ptr<Session> take_session();

  // libcurl cannot share open connections between threads that run at once, so each call borrows a set of them.
  std::mutex mutex_;
  std::vector<std::unique_ptr<Session>> idle_;
};

}  // namespace chartplan::remote::http
