// Downloads from servers that misbehave. What a real repository or registry can show is in tests/e2e.
//
// An index counts against the limit reply_bytes after decompression, and an archive against archive_bytes. What is cut
// short or fails its digest is never cached. Only its owner can read the cache. Its files appear by an atomic rename,
// and are checked against their digest on every read. An index with an ETag is revalidated.
#include <gtest/gtest.h>

#include <filesystem>

#include "core/base/budget.h"
#include "core/chart/gzip.h"
#include "core/release/tar.h"
#include "core/remote/charts/digests.h"
#include "core/remote/charts/source.h"
#include "core/remote/fetch_file.h"
#include "tests/remote/expect_error.h"
#include "tests/support/mock_server.h"
#include "tests/support/scratch.h"

namespace chartplan::remote::charts {
namespace {

namespace fs = std::filesystem;
using testing::expect_error;
using testing::MockReply;
using testing::MockServer;
using Then = MockReply::Then;

MockReply redirect_to(const std::string& url) { return MockReply::of(302, "", {"Location: " + url}); }

MockReply token_challenge(const std::string& realm) {
  return MockReply::of(401, "", {concat("WWW-Authenticate: Bearer realm=\"", realm, "\",service=\"a,b\"")});
}

class ChartDownload : public ::testing::Test {
 protected:
  Source source_at(const std::string& reference, const std::string& repository = "") const {
    return {.reference = reference,
            .repository = repository,
            .settings = {.access = {.username = "deploy", .password = "hunter2"},
                         .plain_http = true,
                         .cache = scratch.path(),
                         .timeout = std::chrono::seconds(20)}};
  }
  Source in_repository(const MockServer& server) const { return source_at("web", server.url()); }
  Source in_registry(const MockServer& server, std::string_view tag = ":1.0.0") const {
    return source_at(concat(replace_all(server.url(), "http://", "oci://"), "/web", tag));
  }

  std::vector<fs::path> cached_files() const {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scratch.path())) {
      if (entry.is_regular_file()) files.push_back(entry.path());
    }
    return files;
  }

  void expect_refusal(ErrorCode code, std::string_view words, const Source& source) const {
    expect_error(code, words, [&] { load(source); });
    EXPECT_TRUE(cached_files().empty()) << words;
  }

  testing::Scratch scratch;
  std::string archive =
      chart::gzip(release::write_tar("web", {{"Chart.yaml", "apiVersion: v2\nname: web\nversion: 1.0.0\n"}}));
  std::string digest = digest_of(archive);
  std::string index_text =
      concat("apiVersion: v1\nentries:\n  web:\n  - version: 1.0.0\n    urls: [web.tgz]\n    digest: ", digest, '\n');
  std::string manifest_text =
      concat(R"({"layers": [{"mediaType": "application/vnd.cncf.helm.chart.content.v1.tar+gzip", "digest": ")", digest,
             "\"}]}");
  MockReply index = MockReply::of(200, index_text);
  MockReply manifest = MockReply::of(200, manifest_text);
  MockReply chart = MockReply::of(200, archive);
};

TEST_F(ChartDownload, StartsOverAfterPassingFaults) {
  const MockServer server({MockReply::of(500), index.cut_short(20, Then::reset), index, MockReply::of(429),
                           chart.cut_short(20, Then::close), chart});
  EXPECT_EQ(load(in_repository(server)).digest, digest);
  EXPECT_EQ(server.requests().size(), 6U);
}

TEST_F(ChartDownload, ALastingFaultIsAnErrorThatCachesNothing) {
  const MockReply unannounced_cut{"HTTP/1.1 200 OK\r\n\r\n" + archive.substr(0, 40), Then::close};
  const std::vector<std::tuple<MockReply, ErrorCode, std::string_view>> faults = {
      {chart.cut_short(20, Then::close), ErrorCode::bad_reply, "cut short"},
      {unannounced_cut, ErrorCode::digest_mismatch, "has the digest"},
      {{"garbage\r\n\r\n", Then::close}, ErrorCode::bad_reply, "garbled"},
      {MockReply::of(200, "hunter2"), ErrorCode::digest_mismatch, "has the digest"},
      {MockReply::of(401, "hunter2"), ErrorCode::unauthorized, "did not accept the credentials"},
      {MockReply::of(403), ErrorCode::forbidden, "403"},
      {MockReply::of(404), ErrorCode::not_found, "404"},
      {MockReply::of(500, "hunter2"), ErrorCode::bad_reply, "500"},
      {redirect_to("/again?signature=hunter2"), ErrorCode::bad_reply, "without end"},
      {redirect_to("file://" + scratch.path() + "/hunter2"), ErrorCode::bad_reply, "not an HTTP or HTTPS URL"},
  };
  for (const auto& [reply, code, words] : faults) {
    expect_refusal(code, words, in_repository(MockServer({index, reply})));
    expect_refusal(code, words, in_registry(MockServer({manifest, reply})));
  }
  expect_refusal(ErrorCode::chart, "web.tgz", source_at(MockServer({unannounced_cut}).url() + "/web.tgz?hunter2"));
  expect_refusal(ErrorCode::bad_reply, "not the index",
                 in_repository(MockServer({MockReply::of(200, "<html>", {"ETag: \"1\""})})));
  const testing::DeadPort nobody;
  expect_refusal(ErrorCode::unreachable, "cannot reach", source_at("web", "http://deploy:hunter2@" + nobody.address()));
}

TEST_F(ChartDownload, GivesUpOnAServerThatStalls) {
  const MockServer server({index.cut_short(20, Then::stall)});
  Source source = in_repository(server);
  source.settings.timeout = std::chrono::seconds(1);
  expect_refusal(ErrorCode::unreachable, "sent nothing for 1 s", source);
}

TEST_F(ChartDownload, IsCancelledInTheMiddle) {
  for (const std::vector<MockReply>& script :
       {std::vector{index.cut_short(20, Then::stall)}, std::vector{index, chart.cut_short(20, Then::stall)}}) {
    const MockServer server(script);
    Cancellation is_cancelled = false;
    const Budget budget({}, &is_cancelled);
    Source source = in_repository(server);
    source.settings.progress = [&](const char*, const std::string&, std::uint64_t done, std::uint64_t total) {
      if (server.requests().size() == script.size() && done + 20 == total) is_cancelled = true;
    };
    expect_refusal(ErrorCode::cancelled, "cancelled", source);
  }
}

TEST_F(ChartDownload, StopsAtTheLimits) {
  const MockReply endless{"HTTP/1.1 200 OK\r\n\r\n" + std::string(100'000, '#'), Then::stall};
  const MockReply announced{"HTTP/1.1 200 OK\r\nContent-Length: 9000000000\r\n\r\n#", Then::stall};
  const MockReply bomb = MockReply::of(200, chart::gzip(std::string(1'000'000, '#')), {"Content-Encoding: gzip"});
  const Budget budget({.archive_bytes = 20'000, .reply_bytes = 50'000});
  expect_refusal(ErrorCode::limit, "reply_bytes", in_repository(MockServer({endless})));
  expect_refusal(ErrorCode::limit, "reply_bytes", in_repository(MockServer({bomb})));
  expect_refusal(ErrorCode::limit, "limit of 20000", in_repository(MockServer({index, endless})));
  expect_refusal(ErrorCode::limit, "limit of 20000", in_registry(MockServer({manifest, announced})));
  expect_refusal(ErrorCode::limit, "limit of 4194304", in_registry(MockServer({announced})));
}

TEST_F(ChartDownload, CredentialsFollowARedirectToAnotherPortOnlyOnRequest) {
  const MockServer other({chart});
  const MockServer server({redirect_to("/moved"), redirect_to(other.url())});
  Source source = source_at(server.url() + "/web.tgz");
  load(source);
  source.settings.access.pass_credentials = true;
  load(source);
  const std::string login = "Basic ZGVwbG95Omh1bnRlcjI=";
  EXPECT_EQ(server.requests().at(1).header("Authorization"), login);
  EXPECT_EQ(other.requests().at(0).header("Authorization"), "");
  EXPECT_EQ(other.requests().at(1).header("Authorization"), login);
}

TEST_F(ChartDownload, ARegistrysStorageGetsNoTokenAndCannotAskForTheLogin) {
  const MockServer tokens({MockReply::of(200, R"({"token": "hunter2"})")});
  const MockServer storage({token_challenge(tokens.url())});
  const std::string other_host = replace_all(storage.url(), "127.0.0.1", "localhost");
  const MockServer registry({token_challenge(tokens.url()), manifest, redirect_to(other_host)});
  expect_refusal(ErrorCode::unauthorized, other_host, in_registry(registry));
  EXPECT_EQ(registry.requests().back().header("Authorization"), "Bearer hunter2");
  EXPECT_EQ(storage.requests().at(0).header("Authorization"), "");
  ASSERT_EQ(tokens.requests().size(), 1U);
  EXPECT_EQ(tokens.requests()[0].target, "/?scope=repository%3Aweb%3Apull&service=a%2Cb");
}

TEST_F(ChartDownload, RenewsATokenThatExpires) {
  const MockServer tokens({MockReply::of(200, R"({"token": "1"})"), MockReply::of(200, R"({"token": "2"})")});
  const MockServer registry({token_challenge(tokens.url()), manifest, token_challenge(tokens.url()), chart});
  EXPECT_EQ(load(in_registry(registry)).digest, digest_of(manifest_text));
  EXPECT_EQ(registry.requests().back().header("Authorization"), "Bearer 2");
}

TEST_F(ChartDownload, RefusesAManifestThatIsNotTheChart) {
  const auto giving = [](std::string_view body) { return MockServer({MockReply::of(200, body)}); };
  expect_refusal(ErrorCode::bad_reply, "not JSON", in_registry(giving("{")));
  expect_refusal(ErrorCode::chart, "not a Helm chart", in_registry(giving(R"({"layers": [{"mediaType": "x"}]})")));
  expect_refusal(ErrorCode::bad_reply, "no SHA-256", in_registry(giving(replace_all(manifest_text, digest, "../x"))));
  expect_refusal(ErrorCode::digest_mismatch, "the reference says", in_registry(giving(manifest_text), "@" + digest));
  expect_refusal(ErrorCode::digest_mismatch, "the registry says",
                 in_registry(MockServer({MockReply::of(200, manifest_text, {"Docker-Content-Digest: " + digest})})));
}

TEST_F(ChartDownload, ReadsEveryPageOfTags) {
  const MockServer registry({MockReply::of(200, R"({"tags": ["0.9.0"]})", {"Link: <list?last=0.9.0>; rel=\"next\""}),
                             MockReply::of(200, R"({"tags": ["1.0.0", "latest"]})"), manifest, chart});
  EXPECT_TRUE(load(in_registry(registry, "")).reference.ends_with("/web:1.0.0"));
  EXPECT_EQ(registry.requests().at(1).target, "/v2/web/tags/list?last=0.9.0");
}

TEST_F(ChartDownload, DoesNotDownloadAnUnchangedIndexAgain) {
  const MockServer server({MockReply::of(200, index_text, {"ETag: \"7\""}), chart, MockReply::of(304)});
  load(in_repository(server));
  EXPECT_EQ(load(in_repository(server)).digest, digest);
  ASSERT_EQ(server.requests().size(), 3U);
  EXPECT_EQ(server.requests()[2].header("If-None-Match"), "\"7\"");
}

TEST_F(ChartDownload, RemovesOnlyOldDraftsOfOtherProcesses) {
  const fs::path abandoned = scratch.write("v1/drafts/old", "half");
  const fs::path in_use = scratch.write("v1/drafts/new", "half");
  fs::last_write_time(abandoned, fs::last_write_time(abandoned) - std::chrono::hours(25));
  load(in_repository(MockServer({index, chart})));
  EXPECT_FALSE(fs::exists(abandoned));
  EXPECT_TRUE(fs::exists(in_use));
}

TEST_F(ChartDownload, RefusesMalformedSourcesBeforeAnyRequest) {
  const MockServer server({chart});
  for (const std::string_view suffix : {":", ":a/b", "/../x", "/Web", "?x=1", "@sha256:../x"}) {
    expect_refusal(ErrorCode::invalid_request, "must be", in_registry(server, suffix));
  }
  for (const std::string_view scheme : {"oci://deploy:hunter2@", "s3://"}) {
    expect_refusal(ErrorCode::invalid_request, "must be",
                   source_at(replace_all(server.url(), "http://", scheme) + "/web"));
  }
  const testing::Scratch settings;
  Source source = in_repository(server);
  source.settings.repository_config = settings.write("repositories.yaml", "repositories:\n- password: *hunter2\n");
  expect_refusal(ErrorCode::file, "malformed", source);
  EXPECT_TRUE(server.requests().empty());
}

TEST(FetchSchema, FollowsRedirectsAndReadsNoFile) {
  const MockServer server({redirect_to("b.json"), MockReply::of(200, "{}"), MockReply::of(404)});
  EXPECT_EQ(fetch_schema(server.url() + "/v1/a.json"), "{}");
  EXPECT_EQ(server.requests().at(1).target, "/v1/b.json");
  expect_error(ErrorCode::not_found, "/c.json", [&] { fetch_schema(server.url() + "/c.json"); });
  const testing::Scratch scratch;
  expect_error(ErrorCode::schema, "only HTTP", [&] { fetch_schema("file://" + scratch.write("d.json", "{}")); });
}

}  // namespace
}  // namespace chartplan::remote::charts
