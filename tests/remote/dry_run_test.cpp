// Dry runs against a real API server, whose wording the verdicts depend on.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "core/remote/cluster/connection.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"
#include "tests/cluster/admission.h"
#include "tests/cluster/api_server.h"
#include "tests/support/helm.h"
#include "tests/support/mock_server.h"

namespace chartplan::remote {
namespace {

using release::Accepted;
using release::Refused;
using release::Undecided;
using release::Verdict;
using release::Write;
using ::testing::HasSubstr;

class DryRuns : public ::testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_TOOL("kubernetes/bin/kube-apiserver");
    static int count = 0;
    namespace_ = concat("dry-", ++count);
    label_namespace("");
  }

  static testing::ApiServer& server() { return testing::ApiServer::shared(); }
  static ClusterSettings admin() { return {.kubeconfig_paths = {server().file("kubeconfig")}}; }

  void label_namespace(std::string_view labels) {
    server().apply(concat("/api/v1/namespaces/", namespace_),
                   concat("{apiVersion: v1, kind: Namespace, metadata: {labels: {", labels, "}}}"));
  }
  std::string path(std::string_view rest) const { return concat("/api/v1/namespaces/", namespace_, '/', rest); }

  // Of an object named x.
  Write write(Write::Verb verb, std::string_view kind, std::string_view fields, std::string_view api = "v1") const {
    const Value body =
        yaml::read(concat("{metadata: {name: x}, apiVersion: ", api, ", kind: ", kind, ", ", fields, '}'));
    return {.verb = verb,
            .address = {std::string(api), std::string(kind), namespace_, "x"},
            .body = body,
            .manager = "helm",
            .is_strict = verb == Write::Verb::apply};
  }
  Write apply(std::string_view kind, std::string_view fields) const { return write(Write::Verb::apply, kind, fields); }

  static Verdict ask(const Write& write, const ClusterSettings& settings = admin()) {
    return Connection(settings).view()->dry_run({&write, 1}).front();
  }

  template <typename Wanted>
  static Wanted await(const Write& write) {
    testing::eventually([&] { return std::holds_alternative<Wanted>(ask(write)); });
    return std::get<Wanted>(ask(write));
  }

  std::string namespace_;
};

TEST_F(DryRuns, EveryVerbGivesTheObjectAfterwardsAndNothingIsKept) {
  const Value before = server().apply(path("configmaps/x"), "{apiVersion: v1, kind: ConfigMap, data: {a: old}}");
  using enum Write::Verb;
  std::vector<Write> writes;
  for (const auto verb : {create, replace, Write::Verb::apply, strategic_patch, merge_patch, json_patch}) {
    writes.push_back(write(verb, "ConfigMap", "data: {b: new}"));
  }
  writes.front().body["metadata"].map().set("name", "made");
  writes[1].body["data"].map().set("b", Value("new").with_sensitive());
  writes.back().body = yaml::read("[{op: add, path: /data/b, value: new}]");
  for (Write& each : writes) each.manager = "a&dryRun=#";
  const std::size_t earlier = server().audited_writes().size();

  Connection connection(admin());
  for (const Verdict& verdict : connection.view()->dry_run(writes)) {
    EXPECT_EQ(std::get<Accepted>(verdict).object["data"]["b"].string_or(), "new");
  }

  const std::vector<std::string> audited = server().audited_writes();
  ASSERT_EQ(audited.size(), earlier + writes.size());
  for (const std::string& uri : std::span(audited).subspan(earlier)) EXPECT_THAT(uri, HasSubstr("?dryRun=All&"));
  const Value after = connection.view()->list({"v1", "ConfigMap", namespace_});
  ASSERT_EQ(after["items"].items().size(), 1U);
  EXPECT_TRUE(identical(after["items"].items()[0], before));
}

TEST_F(DryRuns, ARefusalNamesItsFields) {
  const auto invalid = std::get<Refused>(ask(apply("Service", "spec: {ports: [{port: 99999, targetPort: 1}]}")));
  EXPECT_EQ(invalid.by, Refused::By::validation);
  EXPECT_EQ(invalid.reason, "Invalid");
  ASSERT_EQ(invalid.causes.size(), 1U);
  EXPECT_EQ(invalid.causes[0].field, "spec.ports[0].port");
  EXPECT_FALSE(invalid.causes[0].is_immutable);

  server().apply(path("secrets/x"), "{apiVersion: v1, kind: Secret, data: {a: YQ==}}");
  EXPECT_TRUE(std::get<Refused>(ask(apply("Secret", "type: other"))).causes.at(0).is_immutable);
  EXPECT_EQ(std::get<Refused>(ask(write(Write::Verb::create, "Secret", "type: a"))).reason, "AlreadyExists");
  EXPECT_THAT(std::get<Refused>(ask(apply("Secret", "typo: 1"))).message, HasSubstr(".typo: field not declared"));
}

TEST_F(DryRuns, ConflictsNameFieldAndManagerUnlessForced) {
  server().apply(path("configmaps/x"), "{apiVersion: v1, kind: ConfigMap, data: {a: theirs}}", "operator");
  Write mine = apply("ConfigMap", "data: {a: mine}");
  EXPECT_THAT(std::get<release::Conflicted>(ask(mine)).conflicts,
              ::testing::ElementsAre(release::FieldConflict{".data.a", "operator", ""}));
  mine.is_forced = true;
  EXPECT_TRUE(std::holds_alternative<Accepted>(ask(mine)));
}

TEST_F(DryRuns, LackOfRightsIsNoRefusalButPodSecurityAndQuotaAre) {
  Access guest = server().anonymous();
  guest.token = server().token("guest");
  const Write pod = apply("Pod", "spec: {hostPID: true, containers: [{name: c, image: i}]}");
  EXPECT_THAT(std::get<release::NotAllowed>(ask(pod, {.overrides = guest})).message, HasSubstr("cannot patch"));

  label_namespace("pod-security.kubernetes.io/enforce: baseline");
  EXPECT_EQ(await<Refused>(pod).by, Refused::By::admission);

  const std::string quota = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {secrets: '0'}}";
  server().apply(path("resourcequotas/q"), quota + '}');
  server().apply(path("resourcequotas/q/status"), quota + ", status: {hard: {secrets: '0'}, used: {secrets: '0'}}}");
  EXPECT_EQ(await<Refused>(apply("Secret", "type: a")).by, Refused::By::capacity);
}

TEST_F(DryRuns, WhatIsMissingOrUnknownLeavesItUndecided) {
  const auto why = [](const Write& write) { return std::get<Undecided>(ask(write)).why; };
  EXPECT_EQ(why(write(Write::Verb::apply, "Widget", "a: 1", "absent.example.com/v1")), Undecided::Why::missing_kind);
  EXPECT_EQ(why(apply("Pod", "spec: {priorityClassName: absent, containers: [{name: c, image: i}]}")),
            Undecided::Why::missing_object);

  Write elsewhere = apply("ConfigMap", "data: {}");
  elsewhere.address.namespace_name = "absent";
  EXPECT_EQ(why(elsewhere), Undecided::Why::missing_namespace);

  server().apply(path("configmaps/x"), "{apiVersion: v1, kind: ConfigMap}");
  EXPECT_EQ(why(write(Write::Verb::replace, "ConfigMap", "metadata: {name: x, resourceVersion: '1'}")),
            Undecided::Why::changed);

  const std::size_t earlier = server().audited_writes().size();
  const Write unknown = apply("ConfigMap", "data: {}");
  unknown.body["data"].map().set("a", make_unknown({Source::Kind::input, "a"}, UnknownType::string));
  EXPECT_EQ(why(unknown), Undecided::Why::unknown_value);
  EXPECT_EQ(server().audited_writes().size(), earlier);
}

TEST_F(DryRuns, WebhooksRefuseAndMutate) {
  testing::Admission admission(namespace_);
  admission.add_validating_webhook();
  admission.add_mutating_webhook();
  // A webhook's own words do not make its refusal something else.
  const auto refusal = await<Refused>(apply("ConfigMap", "metadata: {name: x, annotations: {deny: exceeded quota}}"));
  EXPECT_EQ(refusal.by, Refused::By::admission);
  EXPECT_THAT(refusal.message, HasSubstr("denied the request: exceeded quota"));
  EXPECT_TRUE(testing::eventually([&] {
    return std::get<Accepted>(ask(apply("ConfigMap", "data: {}"))).object["metadata"]["labels"]["mutated"].is_string();
  }));
}

TEST_F(DryRuns, AWebhookThatIsDownRefusesNothing) {
  const testing::DeadPort port;
  testing::Admission admission(namespace_);
  admission.add_webhook_at(port.address());
  EXPECT_EQ(await<Undecided>(apply("ConfigMap", "data: {}")).why, Undecided::Why::webhook);
}

TEST_F(DryRuns, APolicyRefuses) {
  testing::Admission admission(namespace_);
  admission.add_policy("!has(object.data)", "keep it empty");
  const auto refusal = await<Refused>(apply("ConfigMap", "data: {a: b}"));
  EXPECT_EQ(refusal.by, Refused::By::admission);
  EXPECT_THAT(refusal.message, HasSubstr("keep it empty"));
}

TEST_F(DryRuns, AHostIsAskedOnlyIfItOffers) {
  ClusterSettings hosted{.transport = [](const std::string& target, const std::string& /*accept*/) {
    const http::Response response = server().send(server().request(target));
    return HostReply{response.status, response.body};
  }};
  const Write config = apply("ConfigMap", "data: {a: b}");
  EXPECT_EQ(std::get<Undecided>(ask(config, hosted)).why, Undecided::Why::cannot_ask);

  hosted.dry_run_transport = [](const HostWrite& sent) {
    const Value reply = server().write(sent.method, sent.path_and_query, sent.content_type, yaml::read_json(sent.body));
    return HostReply{200, yaml::write_json(reply)};
  };
  EXPECT_EQ(std::get<Accepted>(ask(config, hosted)).object["data"]["a"].string_or(), "b");
  EXPECT_EQ(server().send(server().request(path("configmaps/x"))).status, 404);
}

}  // namespace
}  // namespace chartplan::remote
