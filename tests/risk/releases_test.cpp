// Risks that take a release: its cluster, its generated values, and what is hidden in its plan.
#include "core/risk/gate.h"
#include "tests/risk/risks_of.h"

namespace chartplan::testing {
namespace {

class ReleaseRisks : public ::testing::Test, public ReleaseFixture {
 protected:
  std::string risks() const { return lines_of(planned().risks); }
};

TEST_F(ReleaseRisks, AnUninstallDeletesTheClaimsThatAreNotKept) {
  files["templates/a.yaml"] =
      object("v1/PersistentVolumeClaim", "lost") +
      object("v1/PersistentVolumeClaim", "kept", "", "annotations: {helm.sh/resource-policy: keep}");
  options.against = planner::Offline{};
  options.against = planner::PreviousState{resolve::resolve(request(), nullptr).state};
  EXPECT_EQ(risks(), "");
  options.uninstall = true;
  EXPECT_EQ(
      risks(),
      "volume_deleted: PersistentVolumeClaim apps/lost is deleted, and its data too unless the volume is retained.");
}

TEST_F(ReleaseRisks, ARenameLosesTheVolume) {
  files["templates/a.yaml"] = object("v1/PersistentVolumeClaim", "'{{ .Values.name }}'");
  set("name", "old");
  options.against = planner::Offline{};
  options.against = planner::PreviousState{resolve::resolve(request(), nullptr).state};
  set("name", "new");
  EXPECT_EQ(codes_of(planned().risks), "volume_deleted renamed");
  EXPECT_HAS(risks(), "apps/old is deleted, and created as new.");
  files["templates/a.yaml"] = object("v1/PersistentVolumeClaim", "{{ .Values.name | quote }}");
  set_unknown("name");
  EXPECT_HAS(risks(), " may be deleted");
  EXPECT_HAS(risks(), " may replace old.");
}

TEST_F(ReleaseRisks, AGeneratedValueIsARiskOnlyWhenItReplacesAnother) {
  files["templates/a.yaml"] =
      "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  password: {{ randAlphaNum 9 | quote }}\n";
  EXPECT_EQ(risks(), "");
  apply();
  files["templates/b.yaml"] = config_map("b", "k: v");
  EXPECT_EQ(risks(), "");
  options.rotate = {"Secret/db"};
  const std::string expected = "secret_regenerated: Secret apps/db gets a newly generated value in data.password.";
  EXPECT_EQ(risks(), expected);
  EXPECT_EQ(planned().risks.at(0).pointer, "/data/password");
  EXPECT_EQ(lines_of(apply().plan.risks), expected);
}

TEST_F(ReleaseRisks, DriftCountsAsTheOldSide) {
  files["templates/a.yaml"] = workload("Deployment", "image: a", "replicas: 0");
  apply();
  edit("Deployment/web", "/spec", "replicas", Value::of_int(2));
  EXPECT_EQ(risks(),
            "scaled_to_zero: Deployment apps/web is scaled to zero from 2.\n"
            "drift_overwritten: Deployment apps/web loses what was changed in the cluster: spec.replicas.");
}

TEST_F(ReleaseRisks, AChangeThatWasMadeByHandRestartsNothing) {
  files["templates/a.yaml"] = workload("Deployment", "image: a");
  apply();
  edit("Deployment/web", "/spec/template/spec/containers/0", "image", "b");
  EXPECT_EQ(codes_of(planned().risks), "drift_overwritten restart");
  files["templates/a.yaml"] = workload("Deployment", "image: b");
  EXPECT_EQ(risks(), "");
}

TEST_F(ReleaseRisks, AChangeThatIsNotAppliedIsNoRisk) {
  files["templates/a.yaml"] = workload("Deployment", "image: a");
  options.server_side = false;
  apply();
  files["templates/a.yaml"] = workload("Deployment", "image: a, imagePulPolicy: Never");
  ASSERT_EQ(codes_of(planned().warnings), "not_applied");
  EXPECT_EQ(risks(), "");
}

TEST_F(ReleaseRisks, AnUnknownMakesItMay) {
  files["templates/a.yaml"] =
      "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports: [{port: 80}]\n  type: {{ .Values.type "
      "}}\n";
  files["templates/b.yaml"] = workload("Deployment", "image: {{ printf \"db:%s\" .Values.tag | quote }}");
  set("type", "ClusterIP");
  set("tag", "1.0");
  apply();
  set_unknown("type");
  set_unknown("tag");
  EXPECT_EQ(risks(),
            "exposed: Service apps/web may become reachable from outside: type (known after apply).\n"
            "image_major_version: Deployment apps/web may take db to another major version.\n"
            "restart: Deployment apps/web may restart its pods.");
}

TEST_F(ReleaseRisks, TwoSecretsGiveTheSameRisks) {
  files["templates/a.yaml"] =
      "apiVersion: v1\nkind: Service\nmetadata: {name: web, labels: {v: '{{ .Values.v }}'} }\n"
      "spec:\n  ports: [{port: 80}]\n  type: {{ .Values.type }}\n";
  set_secret("type", "ClusterIP");
  apply();
  set("v", "2");
  EXPECT_EQ(risks(), "");
  for (const char* type : {"LoadBalancer", "NodePort"}) {
    set_secret("type", type);
    EXPECT_EQ(risks(), "exposed: Service apps/web may become reachable from outside: type (sensitive).");
  }
}

TEST_F(ReleaseRisks, AHookThatRunsAgainLosesItsVolume) {
  const auto with_hook = [&](std::string_view events) {
    files["templates/a.yaml"] =
        object("v1/PersistentVolumeClaim", "data", "", concat("annotations: {helm.sh/hook: '", events, "'}"));
    options.against = planner::Offline{};
    options.force_render = true;
    options.against = planner::PreviousState{resolve::resolve(request(), nullptr).state};
    return risks();
  };
  EXPECT_EQ(with_hook("pre-install"), "");
  EXPECT_HAS(with_hook("pre-install,pre-upgrade"), "apps/data may be deleted before it runs again as a hook");
}

TEST(Gate, StopsOnTheNoticesThatItNames) {
  plan::Plan plan;
  plan.blockers = {{NoticeCode::immutable_field, "a"}};
  plan.warnings = {{NoticeCode::immutable_field, "a"}, {NoticeCode::deprecated_chart, "b"}};
  plan.risks = {{NoticeCode::exposed, "c"}, {NoticeCode::restart, "d"}};
  const auto stops = [&](std::vector<std::string> codes) { return codes_of(risk::Gate(std::move(codes)).stops(plan)); };
  EXPECT_EQ(stops({}), "");
  EXPECT_EQ(stops({"volume_deleted"}), "");
  EXPECT_EQ(stops({"render", "restart"}), "restart render");
  EXPECT_EQ(stops({"any-risk", "restart"}), "exposed restart");
  EXPECT_EQ(stops({"blocked", "immutable_field"}), "immutable_field");
}

TEST(Gate, NamesTheNearestCode) {
  for (const auto& [given, meant] :
       {std::pair{"restrat", "restart"}, {"any_risk", "any-risk"}, {"volume", "volume_deleted"}}) {
    const Error error = error_of([&] { return risk::Gate({given}); });
    EXPECT_EQ(error.location().field, "fail_on");
    EXPECT_HAS(error.message(), concat("the nearest is ", meant));
  }
}

TEST_F(ReleaseRisks, ResolveRefusesWhatTheGateStops) {
  files["templates/a.yaml"] = workload("Deployment", "image: a");
  options.fail_on = risk::Gate({"restart"});
  apply();
  files["templates/a.yaml"] = workload("Deployment", "image: b");
  const Error error = error_of([&] { apply(); });
  EXPECT_EQ(error.code(), ErrorCode::refused);
  EXPECT_EQ(error.location().field, "fail_on");
  EXPECT_HAS(error.message(), "restart: Deployment apps/web restarts its pods.");
}

}  // namespace
}  // namespace chartplan::testing
