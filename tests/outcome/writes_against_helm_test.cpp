// The real Helms run through a proxy that keeps what they send, which must be what writes_for() says.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "core/base/strings.h"
#include "core/outcome/server_check.h"
#include "core/remote/cluster/dry_run.h"
#include "core/yaml/yaml.h"
#include "tests/cluster/api_server.h"
#include "tests/outcome/random_object.h"
#include "tests/support/helm.h"
#include "tests/support/mock_server.h"

namespace chartplan::outcome {
namespace {

using testing::ApiServer;
using testing::MockReply;
using testing::MockRequest;

MockReply pass_on(const MockRequest& request) {
  // Helm lists before it watches, and finds its hooks ready there.
  if (contains(request.target, "sendInitialEvents")) return MockReply::of(400);
  if (contains(request.target, "watch=true"))
    return {"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n", MockReply::Then::stall};
  remote::http::Request onward = ApiServer::shared().request(request.target);
  for (const char* name : {"Accept", "Content-Type"}) {
    if (!request.header(name).empty()) onward.headers.emplace_back(name, request.header(name));
  }
  onward.body = request.body;
  onward.body_method = request.method;
  onward.patience.attempts = 1;
  const remote::http::Response response = ApiServer::shared().send(onward);
  return MockReply::of(response.status, response.body, {concat("Content-Type: ", response.header("content-type"))});
}

std::string line_of(std::string_view method, std::string_view target, std::string_view type, std::string_view body) {
  return concat(method, ' ', target, ' ', type, ' ', yaml::write_json(yaml::read_json(body)));
}

class AgainstHelm : public ::testing::TestWithParam<testing::Helm> {
 protected:
  void SetUp() override {
    REQUIRE_TOOL("kubernetes/bin/kube-apiserver");
    REQUIRE_HELM(GetParam());
    testing::cluster_with_widgets();
    run_ = {
        .helm = &*GetParam(), .release_name = "r", .release_namespace = testing::new_namespace(), .is_install = true};
    run_.server_side = run_.helm->applies_server_side;
  }

  std::vector<std::string> arguments(const std::string& chart) const {
    std::vector<std::string> words = {
        run_.is_install ? "install" : "upgrade", "r", chart, "-n", run_.release_namespace, "--qps=1000"};
    const bool is_helm_4 = run_.helm->applies_server_side;
    if (is_helm_4) words.push_back(concat("--server-side=", run_.server_side ? "true" : "false"));
    if (run_.force_replace) words.emplace_back(is_helm_4 ? "--force-replace" : "--force");
    if (run_.force_conflicts) words.emplace_back("--force-conflicts");
    if (run_.take_ownership) words.emplace_back("--take-ownership");
    return words;
  }

  testing::Outcome run_helm(const std::vector<Target>& targets, const testing::MockServer& proxy) const {
    testing::ChartFiles files;
    for (const Target& target : targets) {
      files[concat(target.role == Role::crd ? "crds/" : "templates/", files.size(), ".yaml")] =
          yaml::write(target.rendered);
    }
    const testing::Scratch home;
    testing::Command command = testing::helm_command(GetParam(), home, arguments(testing::write_chart(home, files)));
    command.environment["KUBECONFIG"] = home.write(
        "kubeconfig",
        concat("{apiVersion: v1, kind: Config, current-context: c, contexts: [{name: c, context: {cluster: c}}], "
               "clusters: [{name: c, cluster: {server: '",
               proxy.url(), "'}}]}"));
    return testing::run(command);
  }

  std::vector<std::string> foretold(const std::vector<Target>& targets) const {
    std::vector<std::string> lines;
    for (const Target& target : targets) {
      const Writes writes = writes_for(run_, target);
      for (const auto& write : {writes.migration, writes.write}) {
        if (!write) continue;
        const remote::DryRun request(
            *write, *testing::cluster_with_widgets().discovery().find(write->address.api_version, write->address.kind));
        lines.push_back(line_of(request.method(), replace_all(request.path_and_query(), "dryRun=All&", ""),
                                request.content_type(), request.body()));
      }
    }
    return lines;
  }

  // Helm must succeed, and send these and no others. Its own record is written without a field manager.
  void expect_same_writes(const std::vector<Target>& targets) {
    std::vector<std::string> expected = foretold(targets);
    const testing::MockServer proxy(pass_on);
    const testing::Outcome outcome = run_helm(targets, proxy);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    for (const MockRequest& request : proxy.requests()) {
      if (!contains(request.target, "fieldManager=")) continue;
      const std::string line = line_of(request.method, request.target, request.header("Content-Type"), request.body);
      if (std::erase(expected, line) == 0) ADD_FAILURE() << "Helm sent " << line;
    }
    for (const std::string& line : expected) ADD_FAILURE() << "Helm did not send " << line;
    run_.is_install = false;
    run_.was_server_side = run_.server_side;
  }

  bool is_accepted(const Target& target) const {
    return std::holds_alternative<release::Accepted>(
        ask_server(testing::cluster_with_widgets(), run_, {&target, 1}).front());
  }

  // The server check must say whether Helm succeeds.
  void expect_same_end(const Target& target) {
    const bool is_foretold = is_accepted(target);
    const testing::MockServer proxy(pass_on);
    const testing::Outcome outcome = run_helm({target}, proxy);
    EXPECT_EQ(outcome.status == 0, is_foretold) << yaml::write_json(target.rendered) << outcome.err;
  }

  // Edits every object in a way that the server check accepts, and leaves out one for which it finds none.
  void revise(std::vector<testing::RandomObject>& objects, std::vector<Value>& old) {
    std::vector<Target> targets;
    for (std::size_t i = 0; i < objects.size(); ++i) {
      if (!old[i].is_nil() && dice_.one_in(2)) objects[i].meddle(dice_);
      const Value previous = std::exchange(old[i], {});
      for (int attempt = 0; attempt < 10 && old[i].is_nil(); ++attempt) {
        testing::RandomObject edited = objects[i];
        for (std::size_t edits = dice_.below(10); edits > 0; --edits) edited.edit(dice_, /*may_be_faulty=*/true);
        const Target target = edited.target(previous);
        if (!is_accepted(target)) continue;
        objects[i] = edited;
        old[i] = target.rendered;
        targets.push_back(target);
      }
    }
    EXPECT_GT(targets.size(), objects.size() / 2);
    expect_same_writes(targets);
  }

  std::string path(std::string_view api, std::string_view rest) const {
    return concat(api, "/namespaces/", run_.release_namespace, rest);
  }

  outcome::Run run_;
  testing::Dice dice_;
};

INSTANTIATE_TEST_SUITE_P(Helms, AgainstHelm, ::testing::ValuesIn(testing::newest_helms()),
                         ::testing::PrintToStringParamName());

TEST_P(AgainstHelm, RandomRevisions) {
  std::vector<testing::RandomObject> objects;
  for (const Value& kind : testing::RandomObject::kinds()) {
    for (const char* name : {"-a", "-b"})
      objects.emplace_back(kind, run_.release_namespace, run_.release_namespace + name);
  }
  std::vector<Value> old(objects.size());
  // Patch, replace, apply and forced apply.
  for (const char way : std::string_view(run_.helm->applies_server_side ? "aafppraf" : "pppprp")) {
    SCOPED_TRACE(way);
    run_.server_side = way == 'a' || way == 'f';
    run_.force_conflicts = way == 'f';
    run_.force_replace = way == 'r';
    ASSERT_NO_FATAL_FAILURE(revise(objects, old));
  }
}

TEST_P(AgainstHelm, Adoption) {
  int count = 0;
  for (const bool server_side : {false, run_.helm->applies_server_side}) {
    run_ = {.helm = run_.helm,
            .release_name = "r",
            .release_namespace = testing::new_namespace(),
            .is_install = true,
            .server_side = server_side,
            .force_conflicts = server_side,
            .take_ownership = true};
    for (const char* step : {"install", "upgrade"}) {
      SCOPED_TRACE(step);
      const std::string name = concat("x", ++count);
      const std::string widget =
          concat("{apiVersion: outcome.example.com/v1, kind: Widget, metadata: {name: ", name, "}, spec: ");
      const std::string config = concat("{apiVersion: v1, kind: ConfigMap, metadata: {name: ", name, "}, data: ");
      expect_same_writes(
          {{.rendered = yaml::read(widget + "{size: 2, settings: {}}}"),
            .live = ApiServer::shared().apply(path("/apis/outcome.example.com/v1", "/widgets/" + name),
                                              widget + "{size: 1, tags: [a]}}")},
           {.rendered = yaml::read(config + "{a: new}}"),
            .live = ApiServer::shared().apply(path("/api/v1", "/configmaps/" + name), config + "{a: old, b: kept}}")}});
    }
  }
}

TEST_P(AgainstHelm, HooksAndDefinitionsCarryNoOwnership) {
  const std::string group = concat(run_.release_namespace, ".example.com");
  const Value definition = yaml::read(
      concat("{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.", group,
             "}, spec: {group: ", group,
             ", scope: Cluster, names: {kind: Thing, plural: things}, versions: "
             "[{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}"));
  const Value hook =
      yaml::read("{apiVersion: v1, kind: ConfigMap, metadata: {name: h, annotations: {helm.sh/hook: pre-install}}}");
  std::vector<Target> targets = {{.role = Role::hook, .rendered = hook}};
  // Helm 4 watches a definition until it is established, which the proxy cannot show.
  if (run_.server_side)
    ApiServer::shared().apply(concat("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/things.", group),
                              yaml::write(definition));
  targets.push_back({.role = Role::crd, .rendered = definition, .is_namespaced = false});
  expect_same_writes(targets);
}

TEST_P(AgainstHelm, TheCheckKnowsWhatHelmRefuses) {
  const std::string_view hook = "annotations: {helm.sh/hook: pre-install";
  for (const bool server_side : {false, run_.helm->applies_server_side}) {
    for (const std::string& metadata : {concat("generateName: a-"), concat("name: a, generateName: a-"),
                                        concat("name: a, labels: {a: 1}"), concat("name: a, labels: {a: null}"),
                                        concat("generateName: a-, ", hook, '}'), concat("name: there, ", hook, '}'),
                                        concat("name: there, ", hook, ", helm.sh/hook-delete-policy: hook-failed}")}) {
      run_.server_side = server_side;
      run_.release_namespace = testing::new_namespace();
      const Value there =
          ApiServer::shared().apply(path("/api/v1", "/secrets/there"), "{apiVersion: v1, kind: Secret, type: old}");
      expect_same_end(
          {.role = contains(metadata, hook) ? Role::hook : Role::manifest,
           .rendered = yaml::read(concat("{apiVersion: v1, kind: Secret, type: new, metadata: {", metadata, "}}")),
           .live = contains(metadata, "there") ? there : Value()});
    }
    if (!run_.helm->applies_server_side) break;
  }
}

}  // namespace
}  // namespace chartplan::outcome
