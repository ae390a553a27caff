// What no healthy API server does: each fault must end in a retry or an error, and never read as "absent".
//
// A plan has 12 requests open at once, over HTTP/1.1, and follows no redirect. Lists come in pages of 500, or in one
// piece if the pages expire. Retries wait 0.1, 0.2 and 0.4 s, or as Retry-After says if that is at most 60 s. Releases
// on one cluster handle share its connections and discovery, and each plan checks that discovery is still current.
#include <gtest/gtest.h>

#include <map>

#include "core/base/budget.h"
#include "core/remote/cluster/connection.h"
#include "tests/remote/expect_error.h"
#include "tests/support/mock_server.h"

namespace chartplan::remote {
namespace {

using testing::expect_error;
using testing::MockReply;
using testing::MockRequest;
using Replies = std::map<std::string, std::vector<MockReply>>;  // by target; in turn, and the last one from then on

MockReply json_reply(std::string_view body) { return MockReply::of(200, body); }
MockReply status_reply(int code) { return MockReply::of(code, R"({"kind": "Status", "message": "it\nwent wrong"})"); }

const std::string secret_path = "/api/v1/namespaces/apps/secrets/db";
const std::string secrets_path = "/api/v1/namespaces/apps/secrets";
const std::string history_path = secrets_path + "?labelSelector=owner%3Dhelm%2Cname%3Dweb&limit=500";
const release::Address db_secret{"v1", "Secret", "apps", "db"};

// A server from before aggregated discovery, with one broken API, but for the replies that it is given.
class FaultyCluster {
 public:
  explicit FaultyCluster(Replies replies) : replies_(std::move(replies)) {
    replies_.merge(Replies{
        {"/version", {json_reply(R"({"gitVersion": "v1.25.0"})")}},
        {"/api", {json_reply(R"({"kind": "APIVersions", "versions": ["v1"]})")}},
        {"/apis",
         {json_reply(R"({"kind": "APIGroupList", "groups": [{"versions": [{"groupVersion": "m.test/v1"}]}]})")}},
        {"/api/v1", {json_reply(R"({"kind": "APIResourceList", "resources": [{"name": "secrets/x", "kind": "Part"},
            {"name": "secrets", "kind": "Secret", "namespaced": true}]})")}},
        {"/apis/m.test/v1", {MockReply::of(503)}},
    });
  }

  std::unique_ptr<release::Cluster> view() { return connection_.view(); }
  std::vector<MockRequest> requests() const { return server_.requests(); }

 private:
  MockReply answer(const MockRequest& request) {
    const std::scoped_lock lock(mutex_);
    const auto found = replies_.find(request.target);
    if (found == replies_.end()) return MockReply::of(400);
    MockReply reply = found->second.front();
    if (found->second.size() > 1) found->second.erase(found->second.begin());
    return reply;
  }

  std::mutex mutex_;
  Replies replies_;
  testing::MockServer server_{[this](const MockRequest& request) { return answer(request); }};
  Connection connection_{{.overrides = {.server = server_.url(), .token = "hunter2"}}};
};

MockReply page_of(std::string_view name, std::string_view token) {
  return json_reply(concat(R"({"kind": "SecretList", "metadata": {"continue": ")", token, R"("}, "items": [{"id": ")",
                           name, "\"}]}"));
}

TEST(ClusterFaults, AnOldServerIsAskedForEachApiAndABrokenOneIsTolerated) {
  FaultyCluster cluster({});
  const auto view = cluster.view();
  EXPECT_EQ(join(view->discovery().api_versions, " "), "m.test/v1 v1 v1/Part v1/Secret");
  EXPECT_EQ(join(view->discovery().unavailable, " "), "m.test/v1");
  EXPECT_EQ(view->discovery().find("v1", "Part"), nullptr);
  expect_error(ErrorCode::unreachable, "m.test/v1 is registered but does not answer",
               [&] { view->list({"m.test/v1", "Metric"}); });
}

TEST(ClusterFaults, NoCredentialIsSentInTheClear) {
  FaultyCluster cluster({{"/version", {status_reply(401)}}});
  expect_error(ErrorCode::unauthorized, "need https", [&] { cluster.view()->discovery(); });
  for (const MockRequest& request : cluster.requests()) EXPECT_FALSE(contains(request.head, "hunter2"));
}

TEST(ClusterFaults, BrokenDiscoveryIsAnErrorAndIsNotRemembered) {
  for (const char* path : {"/version", "/api", "/apis", "/api/v1"}) {
    for (const MockReply& fault : {json_reply("<html>"), json_reply("{}"), status_reply(404), MockReply::of(304)}) {
      FaultyCluster cluster({{path, {fault}}});
      const auto view = cluster.view();
      for (int i = 0; i < 2; ++i)
        expect_error(ErrorCode::bad_reply, "cannot read", [&] { view->get({&db_secret, 1}); });
    }
  }
}

TEST(ClusterFaults, NoBadReplyReadsAsAbsent) {
  const struct {
    MockReply reply;
    ErrorCode code;
    const char* words;
  } cases[] = {
      {json_reply(""), ErrorCode::bad_reply, "sent something else"},
      {json_reply("null"), ErrorCode::bad_reply, "sent something else"},
      {json_reply(R"({"data": {"password": "hunter2)"), ErrorCode::bad_reply, "sent something else"},
      {json_reply(R"({"kind": "SecretList", "metadata": {"name": "other"}})"), ErrorCode::bad_reply,
       "sent something else"},
      {json_reply(R"({"kind": "SecretList", "items": [1]})"), ErrorCode::bad_reply, "sent something else"},
      {MockReply::of(404, "no route for hunter2"), ErrorCode::bad_reply, "is it a Kubernetes API server?"},
      {MockReply::of(302, "", {"Location: /login"}), ErrorCode::bad_reply, "answered 302"},
      {status_reply(403), ErrorCode::forbidden, "(403): it went wrong"},
      {MockReply::of(429, "", {"Retry-After: 3600"}), ErrorCode::bad_reply, "answered 429"},
  };
  for (const auto& [reply, code, words] : cases) {
    SCOPED_TRACE(reply.bytes);
    FaultyCluster cluster({{secret_path, {reply}}, {history_path, {reply}}, {"/apis/m.test/v1", {MockReply::of(404)}}});
    expect_error(code, words, [&] { cluster.view()->get({&db_secret, 1}); });
    expect_error(code, words, [&] { cluster.view()->history("apps", "web"); });
  }
}

TEST(ClusterFaults, A404ThatNamesAnotherResourceIsAnError) {
  const auto get_with = [](std::string_view details) {
    const MockReply reply = MockReply::of(404, concat(R"({"kind": "Status", "details": )", details, '}'));
    return FaultyCluster({{secret_path, {reply}}}).view()->get({&db_secret, 1}).front();
  };
  for (const char* own : {"{}", R"({"kind": "secrets", "name": "db"})", R"({"kind": "Secret", "name": "db"})"}) {
    EXPECT_TRUE(get_with(own).is_nil());
  }
  for (const char* other : {R"({"kind": "clusters", "name": "db"})", R"({"kind": "secrets", "name": "token"})"}) {
    expect_error(ErrorCode::bad_reply, "404 about something else", [&] { get_with(other); });
  }
}

const release::Write db_patch{
    .verb = release::Write::Verb::merge_patch, .address = db_secret, .body = "x", .manager = "helm"};

release::Verdict verdict_after(const MockReply& reply) {
  FaultyCluster cluster({{secret_path + "?dryRun=All&fieldManager=helm&timeout=22500ms", {reply}}});
  return cluster.view()->dry_run({&db_patch, 1}).front();
}

TEST(ClusterFaults, ADryRunThatGetsNoJudgementIsNeverARefusal) {
  for (const MockReply& reply : {status_reply(500), status_reply(503), status_reply(504), json_reply("<html>"),
                                 MockReply::of(400, "no"), MockReply::of(302), MockReply{"", MockReply::Then::reset}}) {
    EXPECT_EQ(std::get<release::Undecided>(verdict_after(reply)).why, release::Undecided::Why::server) << reply.bytes;
  }
  for (const MockReply& reply : {status_reply(403), status_reply(405), MockReply::of(403, "this proxy only reads")}) {
    EXPECT_TRUE(std::holds_alternative<release::NotAllowed>(verdict_after(reply))) << reply.bytes;
  }
}

TEST(ClusterFaults, AServerThatMayIgnoreDryRunIsSentNone) {
  FaultyCluster cluster({{"/version", {json_reply(R"({"gitVersion": "v1.11.0"})")}}});
  const release::Verdict verdict = cluster.view()->dry_run({&db_patch, 1}).front();
  EXPECT_EQ(std::get<release::Undecided>(verdict).why, release::Undecided::Why::cannot_ask);
  for (const MockRequest& request : cluster.requests()) EXPECT_EQ(request.method, "GET");
}

TEST(ClusterFaults, AnObjectArrivesAfterAResetA429AndA500) {
  FaultyCluster cluster({{secret_path,
                          {{"", MockReply::Then::reset},
                           status_reply(429),
                           status_reply(500),
                           json_reply(R"({"metadata": {"name": "db"}})")}}});
  EXPECT_TRUE(cluster.view()->get({&db_secret, 1}).at(0).is_map());
}

TEST(ClusterFaults, AListStartsOverWhenItsPagesExpire) {
  FaultyCluster cluster({{secrets_path + "?limit=500", {page_of("stale", "a/b")}},
                         {secrets_path + "?limit=500&continue=a%2Fb", {status_reply(410)}},
                         {secrets_path, {page_of("fresh", "")}}});
  const Value list = cluster.view()->list(db_secret);
  ASSERT_EQ(list["items"].items().size(), 1U);
  EXPECT_EQ(list["items"].items()[0]["id"].string(), "fresh");
}

TEST(ClusterFaults, PagesWithoutEndAreRefused) {
  const MockReply page = page_of(std::string(600, 'x'), "t");
  FaultyCluster cluster({{secrets_path + "?limit=500", {page}}, {secrets_path + "?limit=500&continue=t", {page}}});
  expect_error(ErrorCode::bad_reply, "in a circle", [&] { cluster.view()->list(db_secret); });
  const Budget budget({.reply_bytes = 1000});
  expect_error(ErrorCode::limit, "reply_bytes", [&] { cluster.view()->list(db_secret); });
}

TEST(ClusterFaults, ARecordThatVanishesOrIsMislabelledIsAnError) {
  FaultyCluster cluster(
      {{secrets_path + "/sh.helm.release.v1.web.v2", {status_reply(404)}},
       {history_path, {json_reply(R"({"kind": "SecretList", "items": [{"metadata": {"name": "odd"}}]})")}}});
  expect_error(ErrorCode::release, "revision 2 of release web is gone",
               [&] { cluster.view()->record("apps", "web", 2); });
  expect_error(ErrorCode::release, "odd: ", [&] { cluster.view()->history("apps", "web"); });
}

}  // namespace
}  // namespace chartplan::remote
