// What a plan learns from a cluster: drift, other people's objects, revisions and lookups.
//
// An upgrade keeps an object if the live one's resource policy is exactly `keep`, whatever the manifest says. An
// uninstall keeps it if the stored document has any policy; for a List, that is the list's own and not an item's.
#include "core/yaml/yaml.h"
#include "tests/fixture/release_fixture.h"
#include "tests/fixture/sample_charts.h"

namespace chartplan::testing {
namespace {

using release::Status;

class InCluster : public ::testing::Test, public ReleaseFixture {
 protected:
  InCluster() {
    files["templates/deployment.yaml"] = deployment_template;
    files["templates/secret.yaml"] = api_key_template;
  }
};

TEST_F(InCluster, DriftIsToldApartFromIntendedChangeAndRepaired) {
  apply();
  edit("Deployment/web", "/spec", "replicas", Value::of_int64(5));
  cluster.objects.erase("Secret/web");
  EXPECT_EQ(outline(planned()), "upgrade\ncreate Secret/web\nupdate Deployment/web\n  drift spec.replicas: 1 > 5");
  set("image", "web:2");
  EXPECT_EQ(outline(planned()),
            "upgrade\ncreate Secret/web\nupdate Deployment/web\n"
            "  spec.template.spec.containers[name=web].image: web:1 > web:2\n  drift spec.replicas: 1 > 5");
  apply();
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(InCluster, DriftThatStaysOrIsIgnoredIsNoReasonToApply) {
  apply();
  edit("Deployment/web", "/spec/template/spec/containers/0", "env", yaml::read("[{name: DEBUG, value: hunter2}]"));
  edit("Deployment/web", "/spec", "replicas", Value::of_int64(5));
  options.ignore = {{.kind = "Deployment", .path = "/spec/replicas"}};
  EXPECT_EQ(outline(planned()),
            "none\nno-op Deployment/web\n"
            "  stays spec.template.spec.containers[name=web].env[name=DEBUG]: - > map[name:DEBUG value:(sensitive)]");
}

TEST_F(InCluster, AFieldThatAnotherManagerOwnsIsAConflictUnderServerSideApply) {
  apply();
  edit("Deployment/web", "/spec", "replicas", Value::of_int64(5));
  edit("Deployment/web", "/metadata", "managedFields",
       yaml::read("[{manager: scaler, operation: Update, fieldsV1: {'f:spec': {'f:replicas': {}}}}]"));
  EXPECT_LACKS(outline(planned()), "conflict");
  cluster.records.back().apply_method = release::ApplyMethod::server_side;
  EXPECT_HAS(outline(planned()), "conflict with scaler");
}

TEST_F(InCluster, AnImmutableFieldIsFlaggedAndTheRestIsPlanned) {
  apply();
  values.set = {"app=other", "replicas=2"};
  const plan::Plan plan = planned();
  EXPECT_EQ(outline(plan),
            "upgrade\nupdate Deployment/web\n  spec.replicas: 1 > 2\n  spec.selector.matchLabels.app: web > other "
            "(immutable)\n  spec.template.metadata.labels.app: web > other");
  EXPECT_EQ(codes_of(plan.blockers), "immutable_field");
  EXPECT_EQ(codes_of(plan.warnings), "immutable_field");
}

TEST_F(InCluster, SomeoneElsesObjectBlocksUnlessItIsTakenOver) {
  cluster.put("{apiVersion: v1, kind: Secret, metadata: {name: web}, stringData: {key: hunter2}}");
  EXPECT_EQ(codes_of(planned().blockers), "foreign_object");
  EXPECT_HAS(refusal_of(planned()), "Secret apps/web exists and does not belong to this release");
  options.take_ownership = true;
  EXPECT_EQ(outline(apply().plan),
            "install\nupdate Secret/web\n  data.key: (sensitive) > (sensitive)\n  conflict with "
            "before-first-apply\ncreate Deployment/web");
}

TEST_F(InCluster, AFailedUpgradeIsPlannedAgain) {
  apply();
  set("replicas", "2");
  apply(planned(), Status::failed);
  const plan::Plan plan = planned();
  EXPECT_EQ(outline(plan), "upgrade\nupdate Deployment/web\n  spec.replicas: 1 > 2");
  EXPECT_EQ(concat(codes_of(plan.warnings), ' ', plan.release.revision, ' ', plan.release.deployed_revision),
            "failed_revision 2 1");
  values = {};
  EXPECT_EQ(outline(planned()), "upgrade");
}

TEST_F(InCluster, APendingRevisionBlocksAllButAnUninstall) {
  apply();
  options.force_render = true;
  apply(planned(), Status::pending_upgrade);
  EXPECT_HAS(refusal_of(planned()), "Revision 2 is pending-upgrade");
  options.uninstall = true;
  EXPECT_EQ(outline(apply().plan), "uninstall\ndelete Secret/web\ndelete Deployment/web");
}

TEST_F(InCluster, AnUninstalledReleaseIsInstalledAgain) {
  apply();
  cluster.objects.clear();
  cluster.records.back().status = Status::uninstalled;
  EXPECT_EQ(outline(planned()), "install\ncreate Secret/web\ncreate Deployment/web");
  options.uninstall = true;
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(InCluster, AnUpgradeMadeOutsideShowsWithTheChangeBack) {
  apply();
  set("replicas", "3");
  apply_with_plain_helm();
  values = {};
  const plan::Plan plan = planned();
  EXPECT_EQ(outline(plan), "upgrade\nupdate Deployment/web\n  spec.replicas: 3 > 1");
  EXPECT_EQ(concat(codes_of(plan.warnings), ' ', plan.release.revision), "made_outside 2");
}

TEST_F(InCluster, WhatPlainHelmInstalledIsUnchangedUntilItsInputsAre) {
  files["templates/secret.yaml"] = certificate_template;
  files["charts/sub/Chart.yaml"] = "apiVersion: v2\nname: sub\nversion: 1.0.0\n";
  files["charts/sub/templates/a.yaml"] = config_map("a", "id: x{{ randAlpha 9 }}\n  x: one");
  values.set = {"replicas=2"};
  apply_with_plain_helm();
  EXPECT_EQ(outline(planned()), "none");
  EXPECT_LACKS(all_output(planned()), live("ConfigMap/a", "/data/id"));
  EXPECT_LACKS(all_output(planned()), live("Secret/web", "/data/ca.crt"));

  files["charts/sub/templates/a.yaml"] = config_map("a", "id: x{{ randAlpha 9 }}\n  x: two");
  EXPECT_HAS(outline(planned()), "data.x: one > two");
  EXPECT_HAS(fates_of(planned()), "keep genCAWithKey");
  EXPECT_LACKS(fates_of(planned()), "regenerate");
}

TEST_F(InCluster, TheTextAroundAGeneratedValueShowsThatASubchartChanged) {
  files["charts/sub/Chart.yaml"] = "apiVersion: v2\nname: sub\nversion: 1.0.0\n";
  files["charts/sub/templates/a.yaml"] = config_map("a", "x: seed={{ randAlpha 9 }} mode=one");
  apply_with_plain_helm();
  EXPECT_EQ(outline(planned()), "none");
  files["charts/sub/templates/a.yaml"] = config_map("a", "x: seed={{ randAlpha 9 }} mode=two");
  EXPECT_HAS(outline(planned()), "mode=two");
}

TEST_F(InCluster, ALargeNumberThatPlainHelmGotAsAnotherTypeIsAChange) {
  files["templates/a.yaml"] = config_map("a", "x: n{{ .Values.n }}");
  set("n", Value::of_float(1e7));
  apply_with_plain_helm();
  EXPECT_EQ(outline(planned()), "none");
  set("n", Value::of_int64(10'000'000));
  EXPECT_EQ(outline(planned()), "upgrade\nupdate ConfigMap/a\n  data.x: n1e+07 > n10000000");
}

TEST_F(InCluster, RepairingWhatPlainHelmInstalledKeepsItsGeneratedValues) {
  files["templates/secret.yaml"] = password_template;
  apply_with_plain_helm();
  const std::string password = live("Secret/web", "/data/password");
  cluster.objects.erase("Secret/web");
  apply();
  EXPECT_EQ(live("Secret/web", "/data/password"), password);
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(InCluster, ALookupOfSomeoneElsesObjectCountsAsAnInput) {
  files["templates/a.yaml"] =
      config_map("a", "x: {{ dig \"data\" \"x\" \"none\" (lookup \"v1\" \"ConfigMap\" \"apps\" \"other\") }}");
  apply();
  EXPECT_EQ(outline(planned()), "none");
  cluster.put(config_map("other", "x: found"));
  EXPECT_EQ(outline(planned()), "upgrade\nupdate ConfigMap/a\n  data.x: none > found");
  apply();
  edit("ConfigMap/other", "/metadata", "resourceVersion", "7");
  EXPECT_FALSE(planned().release.rendered);
}

TEST_F(InCluster, AListThatGainsTheReleasesOwnObjectsIsNoChange) {
  files["templates/a.yaml"] = config_map("a", "n: \"{{ len (lookup \"v1\" \"ConfigMap\" \"apps\" \"\").items }}\"");
  apply();
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(InCluster, WhatALookupReadsFromASecretOrFromARememberedSecretFieldIsMasked) {
  cluster.put("{apiVersion: v1, kind: Secret, metadata: {name: other}, data: {key: aHVudGVyMg==}}");
  files["templates/a.yaml"] = config_map("a", R"(copy: {{ (lookup "v1" "Secret" "apps" "other").data.key | b64dec }}
  own: {{ dig "data" "own" (randAlpha 20) (lookup "v1" "ConfigMap" "apps" "a") }})");
  apply();
  set("replicas", "2");
  EXPECT_EQ(display(planned().changes.at(1).after["data"]), "map[copy:(sensitive) own:(sensitive)]");
}

TEST_F(InCluster, ANewApiMattersOnlyToAChartThatAsksForIt) {
  files["templates/a.yaml"] =
      config_map("a", "has: \"{{ .Capabilities.APIVersions.Has \"example.com/v1\" }}-{{ .Release.Revision }}\"");
  apply();
  cluster.serve("other.example.com/v1", "Gadget");
  EXPECT_EQ(outline(planned()), "none");
  cluster.serve("example.com/v1", "Widget");
  EXPECT_EQ(outline(planned()), "upgrade\nupdate ConfigMap/a\n  data.has: false-1 > true-2");
}

TEST_F(InCluster, AKindThatIsNotServedBlocksUnlessCrdsBringsIt) {
  files["templates/widget.yaml"] = widget;
  EXPECT_EQ(codes_of(planned().blockers), "kind_not_served");
  EXPECT_EQ(codes_of(planned().warnings), "kind_not_served");
  files["crds/widget.yaml"] = widget_definition;
  files["templates/widget.yaml"] =
      concat("{{ if .Capabilities.APIVersions.Has \"example.com/v1/Widget\" }}\n", widget, "{{ end }}");
  EXPECT_EQ(codes_of(planned().warnings), "");
  EXPECT_HAS(outline(apply().plan), "create Widget/web");
  cluster.serve("example.com/v1", "Widget");
  EXPECT_EQ(outline(planned()), "none");
  EXPECT_EQ(apply().contents.crds.size(), 1U);

  files["crds/widget.yaml"] = replace_all(widget_definition, "storage: true", "storage: false");
  EXPECT_EQ(codes_of(planned().warnings), "crds_not_applied");
}

TEST_F(InCluster, WhatDependsOnAnUnknownClusterIsUnknownAndThePlanHoldsForAnyCluster) {
  files["templates/a.yaml"] = config_map("a", R"(found: "{{ not (not (lookup "v1" "ConfigMap" "apps" "a")) }}"
  revision: "{{ .Release.Revision }}"
  version: {{ .Capabilities.KubeVersion.Version }}
  x: known)");
  const planner::Against live_cluster = std::exchange(options.against, planner::UnknownCluster{});
  const plan::Plan plan = planned();
  EXPECT_FALSE(plan.complete);
  EXPECT_EQ(plan.release.operation, plan::Operation::install_or_upgrade);
  EXPECT_EQ(display(plan.changes.at(1).after["data"]),
            "map[found:(known after apply) revision:(known after apply) version:(known after apply) x:known]");
  EXPECT_EQ(error_of([&] { apply(plan); }).code(), ErrorCode::invalid_request);

  options.against = live_cluster;
  EXPECT_EQ(apply(plan).plan.release.operation, plan::Operation::install);
  EXPECT_EQ(outline(apply(plan).plan), "none");
}

}  // namespace
}  // namespace chartplan::testing
