#include "core/remote/relay/local_server.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <list>
#include <map>
#include <system_error>

#include "core/base/digest.h"
#include "core/base/encoding.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::remote {
namespace {

void require_success(int result) {
  if (result == 0) return;
  throw Error(ErrorCode::helm, concat("cannot listen on loopback for Helm: ", std::generic_category().message(errno)));
}

std::string random_password() {
  std::string bytes(32, '\0');
  require_success(getentropy(bytes.data(), bytes.size()));
  return to_hex(bytes);
}

std::string listen_on_loopback(const Descriptor& socket) {
  sockaddr_in address{.sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  require_success(bind(socket.number(), generic, size));
  require_success(listen(socket.number(), SOMAXCONN));
  require_success(getsockname(socket.number(), generic, &size));
  return concat("127.0.0.1:", ntohs(address.sin_port));
}

// False once the other side has nothing more to say.
bool receive_more(const Descriptor& socket, std::string& received) {
  std::array<char, 16384> buffer{};
  const ssize_t count = TEMP_FAILURE_RETRY(recv(socket.number(), buffer.data(), buffer.size(), 0));
  if (count > 0) received.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

void send_reply(const Descriptor& socket, const LocalReply& reply) {
  const std::string bytes =
      concat("HTTP/1.1 ", reply.status, " \r\nConnection: close\r\nContent-Type: ", reply.content_type,
             "\r\nContent-Length: ", reply.body.size(), "\r\n\r\n", reply.body);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count = TEMP_FAILURE_RETRY(send(socket.number(), rest.data(), rest.size(), MSG_NOSIGNAL));
    if (count <= 0) return;
    rest.remove_prefix(static_cast<std::size_t>(count));
  }
}

// By their names in lower case.
std::map<std::string, std::string> headers_in(std::string_view lines) {
  std::map<std::string, std::string> headers;
  for (std::string_view line : split(lines, "\r\n")) {
    const std::string_view name = take_while(line, [](char c) { return c != ':'; });
    if (take_prefix(line, ":")) headers[ascii_lower(name)] = trim_space(line);
  }
  return headers;
}

}  // namespace

struct LocalServer::Exchange {
  Exchange(const LocalServer& server, int number)
      : socket(number), worker(0, [this, &server] {
          try {
            server.serve(socket);
            end();
          } catch (const std::exception&) {
            end();  // with no reply, which is how the client hears of it
          }
        }) {}
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange() { end(); }

  // It wakes the worker too.
  void end() {
    shutdown(socket.number(), SHUT_RDWR);
    is_done = true;
  }

  Descriptor socket;
  std::atomic<bool> is_done = false;
  Worker worker;
};

LocalServer::LocalServer(Answer answer)
    : answer_(std::move(answer)),
      password_(random_password()),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)),
      address_(listen_on_loopback(listener_)) {
  acceptor_.emplace(0, [this] { accept_all(); });
}

LocalServer::~LocalServer() {
  has_ended_ = true;
  shutdown(listener_.number(), SHUT_RDWR);
}

void LocalServer::accept_all() {
  std::list<Exchange> exchanges;
  try {
    for (;;) {
      const int number = TEMP_FAILURE_RETRY(accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC));
      exchanges.remove_if([](const Exchange& exchange) { return exchange.is_done.load(); });
      exchanges.emplace_back(*this, number);
    }
  } catch (const std::exception&) {
    // It has ended, or the system is out of threads or files. Either way, a client must fail and not wait.
    shutdown(listener_.number(), SHUT_RDWR);
  }
}

void LocalServer::serve(const Descriptor& socket) const {
  constexpr std::size_t longest_head = 1U << 20U;
  constexpr std::string_view empty_line = "\r\n\r\n";
  std::string received;
  while (!contains(received, empty_line)) {
    if (received.size() > longest_head || !receive_more(socket, received)) return;
  }
  std::string_view head = std::string_view(received).substr(0, received.find(empty_line));
  std::string body = received.substr(head.size() + empty_line.size());

  const std::vector<std::string_view> words = split(take_while(head, [](char c) { return c != '\r'; }), " ");
  auto headers = headers_in(head);
  // By their digests, so that the time of the comparison tells nothing.
  if (sha256_hex(headers["proxy-authorization"]) != sha256_hex("Basic " + to_base64("chartplan:" + password_)))
    return send_reply(socket, {.status = 407, .content_type = "text/plain", .body = ""});
  std::string_view target = words.size() == 3 ? words[1] : "";
  if (!take_prefix(target, url()) || !target.starts_with('/') || headers.contains("transfer-encoding"))
    return send_reply(socket, {.status = 400, .content_type = "text/plain", .body = ""});

  std::size_t size = 0;
  const std::string& length = headers["content-length"];
  std::from_chars(length.data(), length.data() + length.size(), size);
  while (body.size() < size) {
    if (!receive_more(socket, body)) return;
  }
  const Budget budget(limits_, &has_ended_);
  send_reply(socket, answer_({.method = std::string(words[0]),
                              .path_and_query = std::string(target),
                              .accept = headers["accept"],
                              .content_type = headers["content-type"],
                              .body = std::move(body)}));
}

}  // namespace chartplan::remote
