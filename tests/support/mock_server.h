// An HTTP server on loopback that misbehaves as it is told. It is for faults only: whatever a real server can show is
// tested against a real one.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace chartplan::testing {

struct MockRequest {
  std::string method;
  std::string target;  // the path and the query
  std::string head;    // the request line and the headers
  std::string body;

  std::string header(std::string_view name) const;  // empty if there is none
};

struct MockReply {
  enum class Then : std::uint8_t { keep_open, close, reset, stall, tunnel };

  std::string bytes;  // sent as they are
  Then then = Then::keep_open;
  int tunnel_port = 0;  // on loopback

  // A well-formed reply. Each header is a line without its end.
  static MockReply of(int status, std::string_view body = {}, const std::vector<std::string>& headers = {});

  // The same reply without its last bytes.
  MockReply cut_short(std::size_t missing, Then ending) const;
};

class MockServer {
 public:
  // Called on the server's threads, several at once if several connections are open.
  using Handler = std::function<MockReply(const MockRequest&)>;

  explicit MockServer(Handler handler);
  explicit MockServer(std::vector<MockReply> script);  // in turn, and the last one from then on
  MockServer(const MockServer&) = delete;
  MockServer& operator=(const MockServer&) = delete;
  ~MockServer();

  std::string url() const;  // with no slash at the end
  std::vector<MockRequest> requests() const;
  std::size_t connections() const;

 private:
  void accept_all();
  void serve(int socket);

  Handler handler_;
  int listener_;
  mutable std::mutex mutex_;
  std::vector<MockRequest> requests_;
  std::vector<int> open_sockets_;
  std::vector<std::thread> workers_;
  std::thread acceptor_;
};

// A port on loopback that refuses connections for as long as this object lives.
class DeadPort {
 public:
  DeadPort();
  DeadPort(const DeadPort&) = delete;
  DeadPort& operator=(const DeadPort&) = delete;
  ~DeadPort();

  std::string address() const;  // "127.0.0.1:40123"

 private:
  int socket_;
};

}  // namespace chartplan::testing
