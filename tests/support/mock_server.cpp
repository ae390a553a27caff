#include "tests/support/mock_server.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <system_error>

#include "core/base/strings.h"

namespace chartplan::testing {
namespace {

// `attach` is bind or connect.
int loopback_socket(int port, int (*attach)(int, const sockaddr*, socklen_t)) {
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port)), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const int opened = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (opened < 0 || attach(opened, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::system_error(errno, std::generic_category(), "a socket on loopback");
  }
  return opened;
}

std::string address_of(int socket) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
  return concat("127.0.0.1:", ntohs(address.sin_port));
}

// False once the other side has closed.
bool receive_more(int socket, std::string& buffer) {
  std::array<char, 16384> block{};
  const ssize_t count = recv(socket, block.data(), block.size(), 0);
  if (count > 0) buffer.append(block.data(), static_cast<std::size_t>(count));
  return count > 0;
}

void send_bytes(int socket, std::string_view bytes) { send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

std::optional<MockRequest> receive_request(int socket) {
  std::string buffer;
  while (!contains(buffer, "\r\n\r\n")) {
    // What starts with no method, such as a TLS handshake, is a request too, so that it can be answered.
    if (!buffer.empty() && !is_alpha(buffer.front())) return MockRequest{.body = buffer};
    if (!receive_more(socket, buffer)) return std::nullopt;
  }
  const std::size_t end = buffer.find("\r\n\r\n") + 4;
  const std::vector<std::string_view> words = split(buffer, " ");
  MockRequest request{std::string(words.at(0)), std::string(words.at(1)), buffer.substr(0, end), buffer.substr(end)};
  const std::size_t length = std::stoul(concat('0', request.header("content-length")));
  while (request.body.size() < length) {
    if (!receive_more(socket, request.body)) return std::nullopt;
  }
  return request;
}

void relay(int client, int port) {
  std::array<pollfd, 2> ends = {{{client, POLLIN, 0}, {loopback_socket(port, connect), POLLIN, 0}}};
  while (poll(ends.data(), ends.size(), -1) > 0) {
    const std::size_t from = ends[0].revents != 0 ? 0 : 1;
    std::string bytes;
    if (!receive_more(ends.at(from).fd, bytes)) break;
    send_bytes(ends.at(1 - from).fd, bytes);
  }
  close(ends[1].fd);
}

void end_connection(int socket, const MockReply& reply) {
  if (reply.then == MockReply::Then::reset) {
    const linger at_once{.l_onoff = 1, .l_linger = 0};
    setsockopt(socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
  } else if (reply.then == MockReply::Then::stall) {
    for (std::string ignored; receive_more(socket, ignored);) ignored.clear();
  } else if (reply.then == MockReply::Then::tunnel) {
    relay(socket, reply.tunnel_port);
  }
}

}  // namespace

std::string MockRequest::header(std::string_view name) const {
  const std::string prefix = concat(ascii_lower(name), ':');
  for (const std::string_view line : split(head, "\r\n")) {
    if (ascii_lower(line).starts_with(prefix)) return std::string(trim_space(line.substr(prefix.size())));
  }
  return {};
}

MockReply MockReply::of(int status, std::string_view body, const std::vector<std::string>& headers) {
  std::string bytes = concat("HTTP/1.1 ", status, " Mock\r\nContent-Length: ", body.size(), "\r\n");
  for (const std::string& header : headers) append(bytes, header, "\r\n");
  return {concat(bytes, "\r\n", body)};
}

MockReply MockReply::cut_short(std::size_t missing, Then ending) const {
  return {bytes.substr(0, bytes.size() - missing), ending};
}

MockServer::MockServer(Handler handler) : handler_(std::move(handler)), listener_(loopback_socket(0, bind)) {
  listen(listener_, SOMAXCONN);
  acceptor_ = std::thread([this] { accept_all(); });
}

MockServer::MockServer(std::vector<MockReply> script)
    : MockServer([script = std::move(script), turn = std::make_shared<std::atomic<std::size_t>>()](const MockRequest&) {
        return script[std::min((*turn)++, script.size() - 1)];
      }) {}

MockServer::~MockServer() {
  shutdown(listener_, SHUT_RDWR);
  acceptor_.join();
  close(listener_);
  {
    const std::scoped_lock lock(mutex_);
    for (const int socket : open_sockets_) shutdown(socket, SHUT_RDWR);
  }
  for (std::thread& worker : workers_) worker.join();
}

std::string MockServer::url() const { return concat("http://", address_of(listener_)); }

std::vector<MockRequest> MockServer::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

std::size_t MockServer::connections() const {
  const std::scoped_lock lock(mutex_);
  return workers_.size();
}

void MockServer::accept_all() {
  for (int socket = 0; (socket = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    const std::scoped_lock lock(mutex_);
    open_sockets_.push_back(socket);
    workers_.emplace_back([this, socket] { serve(socket); });
  }
}

void MockServer::serve(int socket) {
  while (const std::optional<MockRequest> request = receive_request(socket)) {
    {
      const std::scoped_lock lock(mutex_);
      requests_.push_back(*request);
    }
    const MockReply reply = handler_(*request);
    send_bytes(socket, reply.bytes);
    if (reply.then != MockReply::Then::keep_open) {
      end_connection(socket, reply);
      break;
    }
  }
  const std::scoped_lock lock(mutex_);
  std::erase(open_sockets_, socket);
  close(socket);
}

DeadPort::DeadPort() : socket_(loopback_socket(0, bind)) {}
DeadPort::~DeadPort() { close(socket_); }
std::string DeadPort::address() const { return address_of(socket_); }

}  // namespace chartplan::testing
