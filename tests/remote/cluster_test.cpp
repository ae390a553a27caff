// The cluster client against a real API server.
#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "core/base/file.h"
#include "core/remote/cluster/connection.h"
#include "core/remote/http/url.h"
#include "core/value/go_type.h"
#include "core/yaml/yaml.h"
#include "tests/cluster/api_server.h"
#include "tests/remote/expect_error.h"
#include "tests/support/helm.h"
#include "tests/support/mock_server.h"

namespace chartplan::remote {
namespace {

using release::Address;
using testing::eventually;
using testing::expect_error;

class RealCluster : public ::testing::Test {
 protected:
  void SetUp() override { REQUIRE_TOOL("kubernetes/bin/kube-apiserver"); }

  static testing::ApiServer& server() { return testing::ApiServer::shared(); }
  static ClusterSettings admin() { return {.kubeconfig_paths = {server().file("kubeconfig")}}; }

  static ClusterSettings with(const Access& credentials) {
    Access access = server().anonymous();
    overlay(access, credentials);
    return {.overrides = access};
  }

  // Takes a right that only the administrator has.
  static void read_history(const ClusterSettings& settings) {
    EXPECT_TRUE(Connection(settings).view()->history("default", "absent").empty());
  }

  static std::string helm(int major, const std::vector<std::string>& arguments, const char* driver = "secret") {
    const testing::Scratch home;
    testing::Command command = testing::helm_command(major, home, arguments);
    command.environment["KUBECONFIG"] = server().file("kubeconfig");
    command.environment["HELM_DRIVER"] = driver;
    const testing::Outcome outcome = testing::run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }
};

// Prints its first argument the first time, and its second from then on.
ExecPlugin plugin_printing(const testing::Scratch& scratch, const Value& first, const Value& later) {
  const auto credential = [](const Value& status) {
    return yaml::write_json(Value::of_map(
        {{"apiVersion", "client.authentication.k8s.io/v1beta1"}, {"kind", "ExecCredential"}, {"status", status}}));
  };
  return {.api_version = "client.authentication.k8s.io/v1beta1",
          .command = "sh",
          .arguments = {"-c", R"(if [ -e "$0" ]; then printf %s "$2"; else touch "$0"; printf %s "$1"; fi)",
                        scratch.path() + "/has-run", credential(first), credential(later)}};
}

TEST_F(RealCluster, EveryKindOfCredentialGetsIn) {
  const testing::Scratch scratch;
  const Value certificate = Value::of_map({{"clientCertificateData", read_file(server().file("client.crt"))},
                                           {"clientKeyData", read_file(server().file("client.key"))}});
  read_history(admin());
  read_history({.kubeconfig_content = read_file(server().file("kubeconfig"))});
  read_history(with({.token_file = server().file("admin.token")}));
  read_history(with({.client_certificate = {.file = server().file("client.crt")},
                     .client_key = {.file = server().file("client.key")}}));
  read_history(with({.exec = plugin_printing(scratch, certificate, certificate)}));
  read_history(with({.insecure_skip_tls_verify = true, .token = server().token("admin")}));
  read_history(with({.tls_server_name = "kubernetes.default.svc", .token = server().token("admin")}));
}

TEST_F(RealCluster, APluginRunsAgainAfterA401ButOnlyOnce) {
  const Value stale = Value::of_map({{"token", "hunter2"}});
  const testing::Scratch first;
  read_history(with({.exec = plugin_printing(first, stale, Value::of_map({{"token", server().token("admin")}}))}));
  const testing::Scratch second;
  expect_error(ErrorCode::unauthorized, "401",
               [&] { read_history(with({.exec = plugin_printing(second, stale, stale)})); });
}

TEST_F(RealCluster, EachWayOfFailingHasItsOwnError) {
  const testing::DeadPort dead;
  const std::string token = server().token("admin");
  const struct {
    ClusterSettings settings;
    ErrorCode code;
    const char* words;
  } cases[] = {
      {with({.server = dead.address(), .token = "hunter2"}), ErrorCode::unreachable, "cannot reach https://127.0.0.1:"},
      {with({.server = "https://hunter2 hunter2"}), ErrorCode::kubeconfig, "must be a URL"},
      {{.overrides = {.server = server().anonymous().server, .token = "hunter2"}}, ErrorCode::tls, "certificate"},
      {with({.certificate_authority = {.file = server().file("client.crt")}}), ErrorCode::tls, "certificate"},
      {with({.tls_server_name = "other.test"}), ErrorCode::tls, "other.test"},
      {with({.client_certificate = {.file = server().file("client.crt")},
             .client_key = {.file = server().file("sa.key")}}),
       ErrorCode::tls, "key"},
      {with({.token = "hunter2"}), ErrorCode::unauthorized, "does not accept the credentials (401)"},
      {with({.token = server().token("guest")}), ErrorCode::forbidden,
       R"(User "guest" cannot list resource "secrets")"},
      {with({.token = token, .as_user = "jo"}), ErrorCode::forbidden, R"(User "jo")"},
      {with({.token = token, .as_user = token}), ErrorCode::forbidden, "User \"(sensitive)\""},
  };
  for (const auto& failure : cases) expect_error(failure.code, failure.words, [&] { read_history(failure.settings); });
}

TEST_F(RealCluster, AnErrorDoesNotRepeatASensitiveName) {
  const Address address{"v1", "Secret", "hunter2", "hunter2", true};
  Connection guest(with({.token = server().token("guest")}));
  expect_error(ErrorCode::forbidden, "Secret (sensitive)", [&] { guest.view()->get({&address, 1}); });
  expect_error(ErrorCode::forbidden, "secrets (sensitive)", [&] { guest.view()->list(address); });
}

TEST_F(RealCluster, GoesThroughAProxy) {
  const http::Url url = *http::parse_url(server().anonymous().server);
  const testing::MockServer proxy({{"HTTP/1.1 200 OK\r\n\r\n", testing::MockReply::Then::tunnel, std::stoi(url.port)}});
  read_history(with({.tls_server_name = "kubernetes", .proxy_url = proxy.url(), .token = server().token("admin")}));
  const testing::MockRequest seen = proxy.requests().at(0);
  EXPECT_EQ(concat(seen.method, ' ', seen.target, seen.header("authorization")), concat("CONNECT ", url.authority()));

  const testing::MockServer closed({testing::MockReply::of(407)});
  expect_error(ErrorCode::unreachable, concat("through the proxy ", closed.url()),
               [&] { read_history(with({.proxy_url = replace_all(closed.url(), "//", "//me:hunter2@")})); });
}

TEST_F(RealCluster, TheHostCanDoTheReadsAndPlainDiscoveryAgreesWithAggregated) {
  http::Client client;
  Connection hosted({.transport = [&](const std::string& path, const std::string& /*accept*/) {
    const http::Response response = client.send(server().request(path));
    return HostReply{response.status, response.body};
  }});
  Connection direct(admin());
  const auto theirs = hosted.view();
  const auto ours = direct.view();
  for (const auto& [api_version, kinds] : ours->discovery().resources) {
    for (const auto& [kind, resource] : kinds) {
      const release::Resource* same = theirs->discovery().find(api_version, kind);
      EXPECT_TRUE(same && same->plural == resource.plural && same->is_namespaced == resource.is_namespaced) << kind;
    }
  }
  EXPECT_TRUE(theirs->history("default", "absent").empty());
}

TEST_F(RealCluster, GetsObjectsInOrderWithNilForTheAbsentAndInt64ForNumbers) {
  server().create("/api/v1/namespaces/default/pods", {R"({"metadata": {"name": "big"},
      "spec": {"terminationGracePeriodSeconds": 9007199254740993, "containers": [{"name": "a", "image": "a"}]}})"});
  const std::vector<Address> addresses = {
      {"v1", "Pod", "default", "big"},       {"v1", "Pod", "default", "absent"},
      {"v1", "Namespace", "any", "default"}, {"rbac.authorization.k8s.io/v1", "ClusterRole", "", "system:discovery"},
      {"no.test/v1", "Thing", "", "a"},      {"v1", "Pod", "default", "big/status"},
      {"v1", "Pod", "default", ""},          {"v1", "Pod", "", "big"},
      {"v1", "Pod", "default", "big?x=1"},
  };
  const std::vector<Value> objects = Connection(admin()).view()->get(addresses);
  std::vector<std::string_view> kinds;
  for (const Value& object : objects) kinds.push_back(object["kind"].string_or("-"));
  EXPECT_EQ(join(kinds, " "), "Pod - Namespace ClusterRole - - - - -");
  const Value& number = objects[0]["spec"]["terminationGracePeriodSeconds"];
  EXPECT_EQ(type_name(number), "int64");
  EXPECT_EQ(number.integer(), 9007199254740993);
}

TEST_F(RealCluster, ListsEveryPage) {
  server().create("/api/v1/namespaces", {R"({"metadata": {"name": "paged"}})"});
  std::vector<std::string> objects;
  for (int i = 1000; i <= 1500; ++i) objects.push_back(concat(R"({"metadata": {"name": "c)", i, "\"}}"));
  server().create("/api/v1/namespaces/paged/configmaps", objects);
  Connection connection(admin());
  const Value list = connection.view()->list({"v1", "ConfigMap", "paged"});
  ASSERT_EQ(list["items"].items().size(), 501U);
  const Value& last = list["items"].items().back();
  EXPECT_EQ(concat(last["apiVersion"].string(), ' ', last["kind"].string(), ' ', last["metadata"]["name"].string()),
            "v1 ConfigMap c1500");
  EXPECT_TRUE(connection.view()->list({"v1", "Secret", "paged"})["items"].is_list());
  EXPECT_TRUE(connection.view()->list({"no.test/v1", "Thing"}).is_nil());
}

TEST_F(RealCluster, ThreadsShareDiscoveryUntilItChanges) {
  Connection connection(admin());
  const auto early = connection.view();
  const release::Discovery* first = &early->discovery();
  {
    std::vector<std::jthread> threads;
    for (int i = 0; i < 8; ++i) threads.emplace_back([&] { EXPECT_EQ(&connection.view()->discovery(), first); });
  }
  server().create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
                  {R"({"metadata": {"name": "gizmos.new.test"},
      "spec": {"group": "new.test", "scope": "Cluster", "names": {"kind": "Gizmo", "plural": "gizmos"}, "versions": [
        {"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}}]}})"});
  EXPECT_TRUE(eventually([&] { return connection.view()->discovery().find("new.test/v1", "Gizmo") != nullptr; }));
  EXPECT_EQ(early->discovery().find("new.test/v1", "Gizmo"), nullptr);
}

TEST_F(RealCluster, CapabilitiesAreHelmsEvenWithABrokenAggregatedApi) {
  server().create("/apis/apiregistration.k8s.io/v1/apiservices", {R"({"metadata": {"name": "v1.broken.test"},
      "spec": {"group": "broken.test", "version": "v1", "groupPriorityMinimum": 100, "versionPriority": 100,
               "insecureSkipTLSVerify": true, "service": {"namespace": "default", "name": "absent"}}})"});
  Connection connection(admin());
  ASSERT_TRUE(eventually([&] { return join(connection.view()->discovery().unavailable, " ") == "broken.test/v1"; }));

  const auto view = connection.view();
  const release::Discovery& ours = view->discovery();
  const testing::Scratch scratch;
  const std::string chart = testing::write_chart(
      scratch, {{"templates/NOTES.txt",
                 "{{ with .Capabilities }}{{ .KubeVersion.Version }} {{ .KubeVersion.Major }} {{ .KubeVersion.Minor }} "
                 "{{ .APIVersions | sortAlpha | join \" \" }}{{ end }}"}});
  for (const int major : {3, 4}) {
    REQUIRE_HELM(major);
    const std::string out = helm(major, {"install", "demo", chart, "--dry-run=server"});
    EXPECT_EQ(trim_space(out.substr(out.find("NOTES:") + 6)),
              concat(ours.git_version, ' ', ours.major, ' ', ours.minor, ' ', join(ours.api_versions, " ")));
  }
}

TEST_F(RealCluster, ReadsWhatHelm3And4StoredInSecretsAndConfigMaps) {
  const testing::Scratch scratch;
  const std::string chart = testing::write_chart(
      scratch, {{"values.yaml", "size: 1"},
                {"extra.bin", std::string("\0\xFF", 2)},
                {"templates/a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Release.Name }} }}"},
                {"templates/hook.yaml",
                 "{apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: "
                 "{helm.sh/hook: 'pre-delete,test', helm.sh/hook-weight: '-5'}}}"}});
  for (const auto& [major, driver] : {std::pair{3, "configmap"}, std::pair{4, "secret"}}) {
    REQUIRE_HELM(major);
    const std::string name = concat("by-helm", major);
    helm(major, {"install", name, chart}, driver);
    helm(major, {"upgrade", name, chart, "--set", "size=2"}, driver);
    ClusterSettings settings = admin();
    settings.storage = storage_named(driver);
    Connection connection(settings);

    std::string history;
    for (const release::HistoryEntry& entry : connection.view()->history("default", name))
      append(history, entry.number, name_of(entry.status));
    EXPECT_EQ(history, "1superseded2deployed");
    const release::Record record = connection.view()->record("default", name, 2);
    EXPECT_EQ(record.manifest + '\n', helm(major, {"get", "manifest", name}, driver));
    EXPECT_EQ(yaml::write_json(Value::of_list({record.values, record.chart.values, record.chart.metadata["name"]})),
              R"([{"size":2},{"size":1},"demo"])");
    EXPECT_EQ(concat(join(record.hooks.at(0).events, "+"), record.hooks.at(0).weight), "pre-delete+test-5");
    EXPECT_EQ(record.chart.files.at(0).data, std::string("\0\xFF", 2));
    EXPECT_EQ(record.chart.templates.size(), 2U);
    EXPECT_EQ(record.apply_method == release::ApplyMethod::server_side, major == 4);
  }
}

}  // namespace
}  // namespace chartplan::remote
