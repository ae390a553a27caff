#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <thread>

#include "core/base/budget.h"
#include "core/chart/gzip.h"
#include "core/remote/http/client.h"
#include "core/remote/http/proxy.h"
#include "tests/remote/expect_error.h"
#include "tests/remote/scoped_variable.h"
#include "tests/support/mock_server.h"

namespace chartplan::remote::http {
namespace {

using testing::expect_error;
using testing::MockReply;
using testing::MockRequest;
using testing::MockServer;
using Then = MockReply::Then;
using std::chrono::milliseconds;

Request request_to(const MockServer& server, std::string_view target = "/") {
  return {.url = concat(server.url(), target), .patience = {.first_wait = milliseconds(1)}};
}

MockReply echo_target(const MockRequest& request) { return MockReply::of(200, request.target); }

struct RecordingSink : BodySink {
  void begin(const Response& /*head*/) override {
    ++beginnings;
    bytes.clear();
  }
  void write(std::string_view more) override {
    bytes += more;
    if (on_write) on_write();
  }

  int beginnings = 0;
  std::string bytes;
  std::function<void()> on_write;
};

TEST(Http, SendsHeadersAndABodyAndReturnsTheReply) {
  const MockServer server({MockReply::of(201, "made", {"X-Answer:  yes "})});
  Request request = request_to(server, "/a%2Fb?c=d");
  request.headers = {{"X-Question", "well?"}};
  request.body = "a=1";
  const Response response = Client().send(request);
  EXPECT_EQ(concat(response.status, ' ', response.body, ' ', response.header("x-answer")), "201 made yes");
  const MockRequest seen = server.requests().at(0);
  EXPECT_EQ(concat(seen.method, ' ', seen.target, ' ', seen.header("x-question"), ' ', seen.body),
            "POST /a%2Fb?c=d well? a=1");
}

TEST(Http, NeitherFollowsARedirectNorRepeatsARefusal) {
  for (const int status : {301, 307, 400, 401, 403, 404, 501}) {
    const MockServer server({MockReply::of(status, "", {"Location: /elsewhere"})});
    EXPECT_EQ(Client().send(request_to(server)).status, status);
    EXPECT_EQ(server.requests().size(), 1U) << status;
  }
}

TEST(Http, TriesAgainAfterAPassingFault) {
  const MockReply good = MockReply::of(200, "whole");
  for (const MockReply& fault : {MockReply{"", Then::reset}, MockReply{"", Then::close}, good.cut_short(2, Then::close),
                                 good.cut_short(2, Then::reset), good.cut_short(12, Then::close), MockReply::of(429),
                                 MockReply::of(500), MockReply::of(502), MockReply::of(503), MockReply::of(504)}) {
    const MockServer server({fault, fault, good});
    EXPECT_EQ(Client().send(request_to(server)).body, "whole") << fault.bytes;
  }
}

TEST(Http, AFaultThatLastsEndsInAnErrorThatNamesOnlyTheServer) {
  const struct {
    MockReply reply;
    ErrorCode code;
  } cases[] = {
      {{"", Then::reset}, ErrorCode::unreachable},
      {{"", Then::close}, ErrorCode::unreachable},
      {MockReply::of(200, "whole").cut_short(2, Then::close), ErrorCode::bad_reply},
      {{"HTTP/1.1 200 OK\r\nServer: x\r\n", Then::close}, ErrorCode::bad_reply},
      {{"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nwhole\r\n", Then::close}, ErrorCode::bad_reply},
      {{"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n", Then::close}, ErrorCode::bad_reply},
      {{"SSH-2.0-OpenSSH\r\n", Then::close}, ErrorCode::bad_reply},
      {MockReply::of(200, "not gzip at all", {"Content-Encoding: gzip"}), ErrorCode::bad_reply},
      {MockReply::of(200, "", std::vector(4000, concat("X-Filler: ", std::string(90, 'x')))), ErrorCode::bad_reply},
  };
  for (const auto& [reply, code] : cases) {
    SCOPED_TRACE(reply.bytes.substr(0, 80));
    const MockServer server({reply});
    Request request = request_to(server, "/hunter2?token=hunter2");
    request.url.insert(request.url.find("127"), "me:hunter2@");
    request.accepts_gzip = true;
    expect_error(code, server.url(), [&] { Client().send(request); });
    EXPECT_LE(server.requests().size(), 4U);
  }
}

TEST(Http, ReturnsTheLastFailureOnceTheAttemptsAreSpent) {
  const MockServer server({MockReply::of(500, "still broken")});
  EXPECT_EQ(Client().send(request_to(server)).body, "still broken");
  EXPECT_EQ(server.requests().size(), 4U);
}

TEST(Http, RetryAfterEarnsMoreAttemptsUnlessItIsTooLong) {
  const MockServer soon({MockReply::of(429, "", {"Retry-After: 1"}), MockReply::of(200)});
  Request request = request_to(soon);
  request.patience.attempts = 1;
  EXPECT_EQ(Client().send(request).status, 200);

  for (const char* header :
       {"Retry-After: 3600", "Retry-After: 9223372036854775807", "Retry-After: Fri, 31 Dec 2100 23:59:59 GMT"}) {
    const MockServer late({MockReply::of(429, "", {header}), MockReply::of(200)});
    EXPECT_EQ(Client().send(request_to(late)).status, 429) << header;
  }
}

TEST(Http, GivesUpOnAServerThatStalls) {
  for (const MockReply& stall : {MockReply{"", Then::stall}, MockReply::of(200, "whole").cut_short(2, Then::stall)}) {
    const MockServer server({stall});
    Request request = request_to(server);
    request.patience.silence = milliseconds(50);
    expect_error(ErrorCode::unreachable, "sent nothing for 50 ms", [&] { Client().send(request); });
    request.patience = {.total = milliseconds(50)};
    expect_error(ErrorCode::unreachable, "did not finish its reply in 50 ms", [&] { Client().send(request); });
  }
}

TEST(Http, TellsADeadPortFromAServerThatSpeaksNoTls) {
  const testing::DeadPort port;
  expect_error(ErrorCode::unreachable, port.address(),
               [&] { Client().send({.url = concat("https://", port.address())}); });
  const MockServer plain({MockReply::of(400)});
  expect_error(ErrorCode::tls, "TLS with",
               [&] { Client().send({.url = replace_all(plain.url(), "http:", "https:")}); });
}

TEST(Http, RefusesWhatCannotBeSent) {
  const MockServer server(echo_target);
  for (const Request& request : {Request{.url = "file:///hunter2"}, Request{.url = "hunter2"}, Request{.url = ""},
                                 Request{.url = server.url(), .headers = {{"Authorization", "hunter2\r\nX-More: 1"}}},
                                 Request{.url = server.url(), .proxy_url = "ftp://me:hunter2@127.0.0.1"}}) {
    expect_error(ErrorCode::invalid_request, "", [&] { Client().send(request); });
  }
  EXPECT_EQ(server.connections(), 0U);
}

TEST(Http, UnpacksGzipOnlyOnRequestAndLimitsWhatItUnpacksTo) {
  const std::string packed = chart::gzip(std::string(100'000, 'a'));
  const MockServer server({MockReply::of(200, packed, {"Content-Encoding: gzip"})});
  Request request = request_to(server);
  EXPECT_EQ(Client().send(request).body, packed);
  request.accepts_gzip = true;
  EXPECT_EQ(Client().send(request).body.size(), 100'000U);
  const Budget budget({.reply_bytes = 99'999});
  expect_error(ErrorCode::limit, "reply_bytes", [&] { Client().send(request); });
}

TEST(Http, ASinkGetsOnlySuccessfulBodiesAndStartsOverWithTheTransfer) {
  const MockReply good = MockReply::of(200, "whole");
  const MockServer server(
      {MockReply::of(500, "oops"), good.cut_short(2, Then::close), good, MockReply::of(404, "none")});
  RecordingSink sink;
  Request request = request_to(server);
  request.sink = &sink;
  EXPECT_EQ(Client().send(request).body, "");
  EXPECT_EQ(Client().send(request).body, "none");
  EXPECT_EQ(sink.bytes, "whole");
  EXPECT_EQ(sink.beginnings, 2);
}

TEST(Http, WhatASinkThrowsEndsTheCallAndLeavesTheClientUsable) {
  const MockServer server(echo_target);
  RecordingSink sink;
  sink.on_write = [] { throw Error(ErrorCode::file, "the disk is full"); };
  Request request = request_to(server);
  request.sink = &sink;
  Client client;
  expect_error(ErrorCode::file, "the disk is full", [&] { client.send(request); });
  EXPECT_EQ(client.send(request_to(server, "/next")).body, "/next");
}

TEST(Http, CancellationEndsATransferAndAWait) {
  for (const MockReply& reply :
       {MockReply::of(200, "whole").cut_short(2, Then::stall), MockReply::of(429, "", {"Retry-After: 50"})}) {
    Cancellation cancellation = false;
    const MockServer server([&](const MockRequest&) {
      cancellation = true;
      return reply;
    });
    const Budget budget({}, &cancellation);
    expect_error(ErrorCode::cancelled, "", [&] { Client().send(request_to(server)); });
  }
}

TEST(Http, ReusesItsConnection) {
  const MockServer server(echo_target);
  Client client;
  for (int i = 0; i < 5; ++i) client.send(request_to(server));
  EXPECT_EQ(server.connections(), 1U);
}

TEST(Http, SendsABatchInParallel) {
  std::latch all_arrived(8);
  const MockServer server([&](const MockRequest& request) {
    all_arrived.arrive_and_wait();
    return echo_target(request);
  });
  EXPECT_EQ(Client().send_all(std::vector(8, request_to(server))).size(), 8U);
}

TEST(Http, ManyThreadsGetTheirOwnRepliesInOrder) {
  const MockServer server(echo_target);
  Client client;
  std::atomic<int> right = 0;
  const auto ask = [&](int thread) {
    std::vector<Request> requests;
    for (int i = 0; i < 40; ++i) requests.push_back(request_to(server, concat('/', thread, '/', i)));
    const std::vector<Response> responses = client.send_all(requests);
    for (std::size_t i = 0; i < responses.size(); ++i)
      right += responses[i].body == concat('/', thread, '/', i) ? 1 : 0;
  };
  {
    std::vector<std::jthread> threads;
    for (int thread = 0; thread < 6; ++thread) threads.emplace_back(ask, thread);
  }
  EXPECT_EQ(right, 240);
}

TEST(Proxy, NoProxyIsReadAsGoReadsIt) {
  const struct {
    const char* url;
    const char* no_proxy;
    bool is_bypassed;
  } cases[] = {
      {"https://api.example.test", "", false},
      {"https://api.example.test", "*", true},
      {"https://API.example.test", "other.test, Example.test", true},
      {"https://example.test", "example.test", true},
      {"https://example.test", ".example.test", false},
      {"https://api.example.test", "*.example.test", true},
      {"https://badexample.test", "example.test", false},
      {"https://example.test", "example.test:443", true},
      {"https://example.test:6443", "example.test:443", false},
      {"https://192.0.2.130:6443", "192.0.2.128/25", true},
      {"https://192.0.2.127", "192.0.2.128/25", false},
      {"https://192.0.2.1", "192.0.2.0/99,2.1", false},
      {"https://[2001:db8::1]", "2001:db8::/32", true},
      {"https://[2001:db8::1]", "2001:db8:0::1", true},
      {"https://[2001:db8::1]:6443", "[2001:db8::1]:6443", true},
      {"https://localhost", "", true},
      {"https://127.0.0.2", "", true},
      {"https://[::1]", "", true},
  };
  for (const auto& [url, no_proxy, is_bypassed] : cases) {
    EXPECT_EQ(bypasses_proxy(*parse_url(url), no_proxy), is_bypassed) << url << " with " << no_proxy;
  }
}

TEST(Proxy, TheSchemeChoosesTheVariableAndAChosenProxyWins) {
  const testing::ScopedVariable secure("HTTPS_PROXY", "secure.test");
  const testing::ScopedVariable plain("HTTP_PROXY", "socks5://me:pass@plain.test:1080");
  const testing::ScopedVariable exempt("NO_PROXY", "exempt.test");
  EXPECT_EQ(proxy_for(*parse_url("https://api.test"), "")->text(), "http://secure.test:80/");
  EXPECT_EQ(proxy_for(*parse_url("http://api.test"), "")->text(), "socks5h://me:pass@plain.test:1080/");
  EXPECT_FALSE(proxy_for(*parse_url("https://exempt.test"), ""));
  EXPECT_EQ(proxy_for(*parse_url("https://exempt.test"), "https://chosen.test")->origin(), "https://chosen.test:443");
}

}  // namespace
}  // namespace chartplan::remote::http
