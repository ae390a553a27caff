// What the real server cannot test in the model: marks, holes, and other versions of Kubernetes. And the outcomes that
// surprise people most, by name.
#include "core/outcome/model.h"

#include <gtest/gtest.h>

#include "core/outcome/field_path.h"
#include "core/outcome/managed_fields.h"
#include "core/outcome/objects.h"
#include "tests/manifest/marked_yaml.h"

namespace chartplan::outcome {
namespace {

using testing::marked_yaml;

constexpr bool applied = true;
constexpr bool patched = false;

Value object_with(std::string_view api_version, std::string_view kind, std::string_view fields) {
  return marked_yaml(concat("{apiVersion: ", api_version, ", kind: ", kind, ", metadata: {name: x}, ", fields, '}'));
}

Value workload(std::string_view kind, std::string_view spec, std::string_view pod = "",
               std::string_view container = "") {
  return object_with("apps/v1", kind,
                     concat("spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: "
                            "{containers: [{name: c, image: i, ",
                            container, "}], ", pod, "}}, ", spec, '}'));
}

outcome::Run run_that(bool server_side) {
  return {.helm = &helm_version(server_side ? 4 : 3),
          .release_name = "r",
          .release_namespace = "apps",
          .server_side = server_side,
          .was_server_side = server_side};
}

Target target_offline(bool server_side, const Value& old, const Value& rendered) {
  Target target{.old = old, .rendered = rendered};
  target.live = stand_in_for_live(run_that(server_side), target);
  return target;
}

release::Verdict upgrade(bool server_side, const Value& old, const Value& rendered, int minor = 34) {
  return predict(run_that(server_side), target_offline(server_side, old, rendered), minor);
}

Value after(const release::Verdict& verdict) { return std::get<release::Accepted>(verdict).object; }

// "ok", "refused FIELD", "may FIELD", "conflict FIELD" or "may conflict FIELD", for the first field.
std::string gist(const release::Verdict& verdict) {
  if (const auto* refusal = std::get_if<release::Refused>(&verdict))
    return concat("refused ", refusal->causes.at(0).field);
  if (const auto* found = std::get_if<release::Conflicted>(&verdict))
    return concat("conflict ", found->conflicts.at(0).field);
  const auto& accepted = std::get<release::Accepted>(verdict);
  if (!accepted.may_conflict.empty()) return concat("may conflict ", accepted.may_conflict[0].field);
  return accepted.may_be_refused.empty() ? "ok" : concat("may ", accepted.may_be_refused[0].field);
}

TEST(Model, AKeyThatLeavesStringDataStays) {
  for (const bool way : {applied, patched}) {
    const Value secret = after(upgrade(way, object_with("v1", "Secret", "stringData: {kept: a, revoked: b}"),
                                       object_with("v1", "Secret", "stringData: {kept: c}")));
    EXPECT_EQ(display(secret["data"]), "map[kept:Yw== revoked:Yg==]");
    EXPECT_TRUE(secret["stringData"].is_nil());
  }
}

TEST(Model, AServiceAccountThatLeavesStays) {
  for (const bool way : {applied, patched}) {
    const Value pod = after(upgrade(way, workload("Deployment", "", "serviceAccountName: admin"),
                                    workload("Deployment", "")))["spec"]["template"]["spec"];
    EXPECT_EQ(display(pod["serviceAccountName"]), "admin");
  }
}

TEST(Model, RecreateMeetsTheOldDefaultOnlyInAnApply) {
  const Value recreate = workload("Deployment", "strategy: {type: Recreate}");
  EXPECT_EQ(gist(upgrade(applied, workload("Deployment", ""), recreate)), "refused spec.strategy.rollingUpdate");
  EXPECT_EQ(gist(upgrade(patched, workload("Deployment", ""), recreate)), "ok");
}

TEST(Model, APatchCannotAddUdpBesideTcp) {
  const auto service = [](std::string_view more) {
    return object_with("v1", "Service", concat("spec: {ports: [{name: t, port: 53, protocol: TCP}", more, "]}"));
  };
  const Value both = service(", {name: u, port: 53, protocol: UDP}");
  EXPECT_EQ(after(upgrade(patched, service(""), both))["spec"]["ports"].items().size(), 1U);
  EXPECT_EQ(after(upgrade(applied, service(""), both))["spec"]["ports"].items().size(), 2U);
}

TEST(Model, AHoleMakesNoRefusalCertain) {
  const auto with_size = [](std::string_view size) {
    return workload("StatefulSet",
                    concat("volumeClaimTemplates: [{metadata: {name: d}, spec: {resources: {requests: {storage: '",
                           size, "'}}}}]"));
  };
  for (const bool way : {applied, patched}) {
    EXPECT_EQ(gist(upgrade(way, with_size("1Gi"), with_size("1024Mi"))), "ok");
    EXPECT_EQ(gist(upgrade(way, with_size("1Gi"), with_size("2Gi"))), "refused spec.volumeClaimTemplates");
    EXPECT_EQ(gist(upgrade(way, with_size("1Gi"), with_size("%%size%%Gi"))), "may spec.volumeClaimTemplates");
  }
  EXPECT_EQ(gist(upgrade(applied, workload("Deployment", ""), workload("Deployment", "strategy: {type: '%%type%%'}"))),
            "may spec.strategy.rollingUpdate");
}

TEST(Model, AHoleInAKeyMakesItsListUnknown) {
  for (const bool way : {applied, patched}) {
    const Value object = after(upgrade(way, workload("Deployment", "", "", "env: [{name: A}]"),
                                       workload("Deployment", "", "", "env: [{name: 'A%%n%%'}]")));
    EXPECT_TRUE(object["spec"]["template"]["spec"]["containers"].items()[0]["env"].is_unknown());
  }
}

TEST(Model, AConflictWithAHoleIsOnlyPossible) {
  const Value theirs = object_with("v1", "ConfigMap", "data: {a: theirs}");
  const Value live =
      with_metadata(theirs, "managedFields", Value::of_list({entry_owning(theirs, "editor", Operation::update)}));
  const auto apply = [&](std::string_view data) {
    return gist(predict(run_that(applied), {.rendered = object_with("v1", "ConfigMap", data), .live = live}, 34));
  };
  EXPECT_EQ(apply("data: {a: theirs}"), "ok");
  EXPECT_EQ(apply("data: {a: mine}"), "conflict .data.a");
  EXPECT_EQ(apply("data: {a: '%%a%%'}"), "may conflict .data.a");
}

TEST(FieldPath, EndsAtASensitiveMap) {
  const Value config = object_with("v1", "ConfigMap", "data: {hunter2: a}");
  config.map().set("data", config["data"].with_sensitive());
  EXPECT_EQ(describe(path_to(".data.hunter2", config)), "data");
}

TEST(Model, WhatDependsOnTheVersionIsCertainOnlyWhereThatIsKnown) {
  const Value misspelt = workload("Deployment", "replica: 1");
  EXPECT_EQ(gist(upgrade(applied, {}, misspelt)), "refused spec.replica");
  EXPECT_EQ(gist(upgrade(applied, {}, misspelt, 99)), "may spec.replica");
  EXPECT_EQ(gist(upgrade(patched, {}, misspelt)), "ok");
  const Value unmounted = workload("StatefulSet", "", "", "volumeMounts: [{name: v, mountPath: /}]");
  EXPECT_EQ(gist(upgrade(applied, {}, unmounted)), "refused spec.template.spec.containers[0].volumeMounts[0].name");
  EXPECT_EQ(gist(upgrade(applied, {}, unmounted, 30)), "may spec.template.spec.containers[0].volumeMounts[0].name");
}

TEST(Model, AFixedFieldThatOnlyTheClusterChangedMayBeAWebhooksDoing) {
  const auto job = [](std::string_view image) {
    return object_with(
        "batch/v1", "Job",
        concat("spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: ", image, "}]}}}"));
  };
  Target target = target_offline(patched, job("mirror/a"), job("a"));
  EXPECT_EQ(gist(predict(run_that(patched), target, 34)), "refused spec.template");
  target.old = job("a");
  EXPECT_EQ(gist(predict(run_that(patched), target, 34)), "may spec.template");
  target.role = Role::hook;
  EXPECT_EQ(gist(predict(run_that(patched), target, 34)), "ok");
}

TEST(ManagerOfRelease, IsWhoeverOwnsHelmsAnnotation) {
  const auto written_by = [](const char* manager) {
    outcome::Run run = run_that(patched);
    run.manager = manager;
    return stand_in_for_live(run, {.old = object_with("v1", "ConfigMap", "")});
  };
  EXPECT_EQ(manager_of_release(std::vector{written_by("helm-controller"), written_by("kubectl-annotate"),
                                           written_by("kubectl-annotate")}),
            "helm-controller");
  EXPECT_EQ(manager_of_release({}), "helm");
}

TEST(FieldPath, ReadsBothOfTheServersSpellings) {
  const Value object = with_metadata(workload("Deployment", "", "", "ports: [{containerPort: 1}, {containerPort: 12}]"),
                                     "labels", marked_yaml("{a: x, a.b: z}"));
  const auto pointer = [&](std::string_view field) { return manifest::pointer_of(path_to(field, object)); };
  EXPECT_EQ(pointer(R"(.spec.template.spec.containers[name="c"].ports[containerPort=12,protocol="TCP"].containerPort)"),
            "/spec/template/spec/containers/0/ports/1/containerPort");
  EXPECT_EQ(pointer("spec.template.spec.containers[0].absent"), "/spec/template/spec/containers/0");
  EXPECT_EQ(pointer(".metadata.labels.a.b"), "/metadata/labels/a.b");
  EXPECT_EQ(pointer("metadata.labels[a]"), "/metadata/labels/a");
}

TEST(FieldPath, AKeyMayHoldTheSignsThatEndIt) {
  FieldPaths paths(marked_yaml("{list: [{name: 'a'}, {name: 'a],b'}, {port: 1}], words: [x, 'y,']}"));
  EXPECT_EQ(manifest::pointer_of(paths.to(R"(.list[name="a],b"].name)")), "/list/1/name");
  EXPECT_EQ(manifest::pointer_of(paths.to(R"(.list[name="a"])")), "/list/0");
  EXPECT_EQ(manifest::pointer_of(paths.to(R"(.list[name="default",port=1])")), "/list/2");
  EXPECT_EQ(manifest::pointer_of(paths.to(R"(.words[="y,"])")), "/words/1");
  EXPECT_EQ(manifest::pointer_of(paths.to(R"(.list[name="c"])")), "/list");
}

}  // namespace
}  // namespace chartplan::outcome
