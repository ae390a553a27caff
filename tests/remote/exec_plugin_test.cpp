#include <gtest/gtest.h>

#include <thread>

#include "core/base/budget.h"
#include "core/base/file.h"
#include "core/remote/cluster/credentials.h"
#include "core/remote/cluster/settings.h"
#include "core/remote/program.h"
#include "tests/remote/expect_error.h"
#include "tests/support/scratch.h"

namespace chartplan::remote {
namespace {

using testing::expect_error;
using testing::Scratch;

Access plugin_running(const std::string& script) {
  return {.exec = ExecPlugin{.api_version = "client.authentication.k8s.io/v1",
                             .command = "sh",
                             .arguments = {"-c", script},
                             .interactive_mode = "Never"}};
}

std::string printing_status(std::string_view status) {
  return concat(R"(echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {)",
                status, "}}'");
}

TEST(ExecPlugin, IsToldAboutTheClusterAndGetsItsEnvironment) {
  const Scratch scratch;
  Access access = access_for({.kubeconfig_content = R"(
current-context: main
contexts: [{name: main, context: {cluster: c, user: u}}]
clusters:
- name: c
  cluster:
    server: https://a.test
    extensions: [{name: client.authentication.k8s.io/exec, extension: {id: "1", port: 2, tags: [a]}}]
users:
- name: u
  user:
    exec: {apiVersion: client.authentication.k8s.io/v1, command: sh, interactiveMode: Never, provideClusterInfo: true,
           env: [{name: HOME, value: laid over}]}
)"});
  access.exec->arguments = {"-c",
                            concat(R"(echo "$HOME $KUBERNETES_EXEC_INFO" >"$0"; )", printing_status(R"("token": "t")")),
                            scratch.path() + "/seen"};
  EXPECT_EQ(run_exec_plugin(access, "PEM").token, "t");
  EXPECT_EQ(
      read_file(scratch.path() + "/seen"),
      R"(laid over {"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","spec":{"cluster":)"
      R"({"certificate-authority-data":"UEVN","config":{"id":"1","port":2,"tags":["a"]},"server":"https://a.test"},)"
      "\"interactive\":false}}\n");
}

TEST(ExecPlugin, ExpiryIsReadInAnyZone) {
  for (const char* time :
       {"2001-09-09T01:46:40Z", "2001-09-09T01:46:40.987Z", "2001-09-09T07:16:40+05:30", "2001-09-08T20:46:40-05:00"}) {
    const Access access =
        plugin_running(printing_status(concat(R"("token": "t", "expirationTimestamp": ")", time, '"')));
    EXPECT_EQ(run_exec_plugin(access, "").expiry->time_since_epoch().count(), 1'000'000'000) << time;
  }
}

TEST(ExecPlugin, RunsOnceForAllThreadsAndAgainOnlyAfterExpiry) {
  for (const auto& [year, runs] : {std::pair{"9999", "x"}, std::pair{"2001", "xxxx"}}) {
    const Scratch scratch;
    const std::string status = concat(R"("token": "t", "expirationTimestamp": ")", year, "-01-01T00:00:00Z\"");
    Credentials credentials(plugin_running(concat("printf x >>", scratch.path(), "/runs; ", printing_status(status))));
    {
      std::vector<std::jthread> threads;
      for (int i = 0; i < 4; ++i) threads.emplace_back([&] { EXPECT_EQ(credentials.current().secret, "t"); });
    }
    EXPECT_EQ(read_file(scratch.path() + "/runs"), runs);
  }
}

TEST(ExecPlugin, IsNotRunWhenThereIsAToken) {
  Access access = plugin_running("exit 1");
  access.token = "given";
  EXPECT_EQ(Credentials(access).current().secret, "given");
}

TEST(ExecPlugin, EachFailureIsNamedWithoutItsOutputOrArguments) {
  const std::pair<std::string, const char*> cases[] = {
      {"echo hunter2; exit 3", "the exec plugin `sh` ended with status 3"},
      {"kill -KILL $$ # hunter2", "ended with status 137"},
      {"echo '{\"token\": hunter2'", "did not print an ExecCredential"},
      {"yes hunter2", "printed more than 1 MiB"},
      {replace_all(printing_status(R"("token": "hunter2")"), "/v1", "/v1beta1"), "the version that is configured"},
      {printing_status(""), "gave no token"},
      {printing_status(R"("clientKeyData": "hunter2")"), "only one of a client certificate and its key"},
      {printing_status(R"("token": "hunter2", "expirationTimestamp": "soon")"), "not an RFC 3339 time"},
  };
  for (const auto& failure : cases) {
    expect_error(ErrorCode::unauthorized, failure.second, [&] { run_exec_plugin(plugin_running(failure.first), ""); });
  }
  Access missing = plugin_running("");
  missing.exec->command = "no-such-login-program";
  missing.exec->install_hint = "Ask your platform team.";
  expect_error(ErrorCode::unauthorized, "No such file or directory\nAsk your platform team.",
               [&] { run_exec_plugin(missing, ""); });
}

TEST(Program, EndsOnCancellationAndAtItsTimeout) {
  expect_error(ErrorCode::unauthorized, "did not finish in 0 s",
               [] { run_program({.arguments = {"sleep", "600"}, .timeout = {}}, ErrorCode::unauthorized); });
  const Cancellation cancellation = true;
  const Budget budget({}, &cancellation);
  expect_error(ErrorCode::cancelled, "", [] { run_program({.arguments = {"sleep", "600"}}, ErrorCode::unauthorized); });
}

TEST(Credentials, ATokenFileIsReadEachTimeAndWinsWhileItExists) {
  const Scratch scratch;
  Credentials credentials({.token = "fixed", .token_file = scratch.path() + "/token"});
  EXPECT_EQ(credentials.current().secret, "fixed");
  for (const char* token : {"first", "rotated"}) {
    scratch.write("token", concat(token, '\n'));
    EXPECT_EQ(credentials.current().headers, (http::Headers{{"Authorization", concat("Bearer ", token)}}));
  }
}

TEST(Credentials, ContentInPlaceOfAPathIsNotRepeated) {
  const std::pair<Access, const char*> cases[] = {
      {{.token_file = "hunter2"}, "the token file cannot be read"},
      {{.client_key = {.file = "-----BEGIN PRIVATE KEY----- hunter2"}}, "the content of a client key was given"},
      {{.client_key = {.data = "hunter2"}}, "the client key is not PEM"},
  };
  for (const auto& mistake : cases)
    expect_error(ErrorCode::kubeconfig, mistake.second, [&] { Credentials(mistake.first).current(); });
}

}  // namespace
}  // namespace chartplan::remote
