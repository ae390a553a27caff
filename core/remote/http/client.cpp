#include "core/remote/http/client.h"

#include "core/remote/http/session.h"

namespace chartplan::remote::http {

Client::Client() = default;
Client::~Client() = default;

Response Client::send(const Request& request) { return std::move(send_all({&request, 1}).front()); }

std::vector<Response> Client::send_all(std::span<const Request> requests) {
  if (requests.empty()) return {};
  std::unique_ptr<Session> session = take_session();
  std::vector<Response> responses = session->run(requests);  // after an error, its connections close with it

  constexpr std::size_t most_idle_sessions = 8;
  const std::scoped_lock lock(mutex_);
  if (idle_.size() < most_idle_sessions) idle_.push_back(std::move(session));
  return responses;
}

std::unique_ptr<Session> Client::take_session() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return std::make_unique<Session>();
  std::unique_ptr<Session> session = std::move(idle_.back());
  idle_.pop_back();
  return session;
}

}  // namespace chartplan::remote::http
