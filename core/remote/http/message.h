// An HTTP request with all its settings, and the reply to it.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chartplan::remote::http {

using Headers = std::vector<std::pair<std::string, std::string>>;

// Certificates and keys are PEM text.
struct Tls {
  std::string authority;  // trusted in place of the system's
  std::string certificate;
  std::string key;
  std::string server_name;  // asked for and verified in place of the URL's host
  bool skip_verify = false;
};

struct Patience {
  std::chrono::milliseconds silence = std::chrono::seconds(30);  // while connecting, or between two bytes
  std::chrono::milliseconds total = std::chrono::minutes(15);    // for one attempt

  // A connection that breaks, 429, 500, 502, 503 and 504 are tried again. A refusal, a time-out and a TLS fault are
  // not.
  int attempts = 4;
  int attempts_if_asked_to_wait = 10;                                     // by Retry-After
  std::chrono::milliseconds first_wait = std::chrono::milliseconds(100);  // doubles each time
  std::chrono::milliseconds longest_wait = std::chrono::seconds(60);      // a longer Retry-After ends the attempts

  // The usual, but for the silence, which then is what runs out first.
  static Patience with_silence(std::chrono::milliseconds silence);
};

struct Response {
  int status = 0;
  Headers headers;  // names in lower case
  std::string body;

  bool is_success() const { return status >= 200 && status < 300; }

  // The first of that name, which must be in lower case. Empty if there is none.
  std::string_view header(std::string_view name) const;
};

// Takes the body of a successful reply as it arrives, on the thread that sent the request. What it throws ends the
// call.
class BodySink {
 public:
  virtual ~BodySink() = default;

  // Called again if the transfer breaks and starts over: forget what was written.
  virtual void begin(const Response& head) = 0;
  virtual void write(std::string_view bytes) = 0;
};

struct Request {
  std::string url;  // http or https
  Headers headers;
  std::string body;  // with none, this is a GET. Any request must be safe to repeat.
  std::string body_method = "POST";
  Tls tls;
  std::string proxy_url;      // with none, the environment decides, as proxy.h says
  bool accepts_gzip = false;  // and unpacks it. Leave it off for a body whose digest matters.
  // Over HTTP/2 if the server has it, so that a batch needs one handshake. All requests of one Client must agree on
  // this.
  bool shares_connection = false;
  Patience patience;
  BodySink* sink = nullptr;         // with none, and for any other status, the body is in the Response
  std::string subject = "a reply";  // what the caller is waiting for; safe to show
};

}  // namespace chartplan::remote::http
