// resolve() holds an apply to its plan, and neither gives a secret away.
//
// Besides the rules of docs/apply.md: the newest revision's status must be the plan's. What fills an unknown may change
// the white space and quoting of YAML or JSON text, or turn out absent and take its key along. An object that the
// server checked has no side effect that the plan did not list. No revision is made and no CRD installed if the plan
// had none. A plan that was made for a cluster is resolved against one.
//
// A resolve with no cluster, or with the check off and without runs_helm, may never lead to an apply. So of the
// blockers, only pending_revision and foreign_object stop it.
#include <algorithm>

#include "core/base/digest.h"
#include "core/base/encoding.h"
#include "core/base/utf8.h"
#include "core/planner/planner.h"
#include "core/yaml/yaml.h"
#include "tests/fixture/release_fixture.h"
#include "tests/fixture/sample_charts.h"

namespace chartplan::testing {
namespace {

class Resolve : public ::testing::Test, public ReleaseFixture {
 protected:
  Resolve() {
    files["templates/deployment.yaml"] = deployment_template;
    files["templates/secret.yaml"] = api_key_template;
  }

  static void expect_no_trace(const std::string& output, const std::string& secret) {
    for (const std::string& trace : {secret, to_base64(secret), sha256_hex(secret)}) EXPECT_LACKS(output, trace);
  }
};

TEST_F(Resolve, AKeyThatIsCreatedInTheSameRunLeavesOnlyItsOwnFieldsUnknown) {
  set_unknown("apiKey");
  const plan::Plan plan = planned();
  const std::string json = plan::write_plan(plan);
  EXPECT_HAS(json, R"("unknown":["/data/key"],"waits_for":{"/data/key":[{"kind":"input","name":"apiKey"}]})");
  EXPECT_HAS(json, R"("unknown":["/spec/template/metadata/annotations/checksum"])");
  EXPECT_HAS(error_of([&] { apply(plan); }).message(), "inputs are unknown: apiKey");

  set_secret("apiKey", "hunter2");
  const resolve::Resolution resolution = apply(plan);
  EXPECT_EQ(live("Secret/web", "/data/key"), to_base64("hunter2"));
  EXPECT_EQ(std::ranges::count(resolution.secrets, "hunter2"), 1);
  EXPECT_EQ(outline(planned()), "none");
  for (const std::string& output : {all_output(resolution.plan), all_output(planned())}) {
    expect_no_trace(output, "hunter2");
    EXPECT_LACKS(output, live("Deployment/web", "/spec/template/metadata/annotations/checksum"));
  }
}

TEST_F(Resolve, AStalePlanIsRefusedWithTheCause) {
  const std::pair<std::function<void(ReleaseFixture&)>, const char*> cases[] = {
      {[](auto& it) { it.set("replicas", "3"); }, "Deployment apps/web"},
      {[](auto& it) { it.set("replicas", "3"); }, "/spec/replicas"},
      {[](auto& it) { it.set("replicas", "3"); }, "it showed 2 here, and the chart now gives 3"},
      {[](auto& it) { it.files["README.md"] = "x"; }, "it was made for chart demo 1.0.0 (sha256:"},
      {[](auto& it) { it.options.inputs.helm = &helm_version(3); },
       "it was made for Helm 4.2.0, and this is Helm 3.19.0"},
      {[](auto& it) { it.options.uninstall = true; }, "and this is an uninstall"},
      {[](auto& it) { it.apply(); }, "revision 1 (deployed), and this is a release with revision 2 (deployed)"},
      {[](auto& it) { it.set_secret("apiKey", "hunter3"); }, "this sensitive field would change"},
      {[](auto& it) { it.set("a", true); }, "the chart now renders this object"},
      {[](auto& it) { it.set("noB", true); }, "this object would be deleted"},
      {[](auto& it) { it.cluster.objects.erase("Secret/web"); }, "it has been deleted from the cluster since"},
      {[](auto& it) { it.edit("ConfigMap/b", "/data", "x", "edited"); }, "it has been edited in the cluster since"},
      {[](auto& it) { it.options.no_hooks = false; }, "it ran no hook"},
      {[](auto& it) { it.set("retries", "9"); }, "/spec/backoffLimit"},
      {[](auto& it) { it.set("apiKey", "hunter2"); }, "it had this as sensitive"},
      {[](auto& it) { it.options.against = planner::Offline{}; }, "it was made for a cluster, and none is given"},
  };
  for (const auto& [disturb, cause] : cases) {
    ReleaseFixture release;
    release.files = files;
    release.files["templates/a.yaml"] = concat("{{ if .Values.a }}\n", config_map("a", "x: z"), "{{ end }}");
    release.files["templates/b.yaml"] = concat("{{ if not .Values.noB }}\n", config_map("b", "x: z"), "{{ end }}");
    release.files["templates/hook.yaml"] = hook_template;
    release.options.no_hooks = true;
    release.set_secret("apiKey", "hunter2");
    release.apply();
    release.set("replicas", "2");
    const plan::Plan plan = release.planned();
    disturb(release);
    const std::string refusal = release.refusal_of(plan);
    EXPECT_HAS(refusal, cause);
    EXPECT_LACKS(refusal, "hunter");
  }
}

TEST_F(Resolve, AnObjectThatIsNoLongerRenderedIsRefused) {
  files["templates/a.yaml"] = concat("{{ if .Values.a }}\n", config_map("a", "x: z"), "{{ end }}");
  set("a", true);
  const plan::Plan plan = planned();
  set("a", false);
  EXPECT_HAS(refusal_of(plan), "the chart no longer renders this object");
}

TEST_F(Resolve, HooksThatThePlanRanMustRun) {
  files["templates/hook.yaml"] = hook_template;
  apply();
  set("replicas", "2");
  const plan::Plan plan = planned();
  options.no_hooks = true;
  EXPECT_HAS(refusal_of(plan), "it ran hooks, and the apply would not");
}

TEST_F(Resolve, AHookWhoseAnnotationsAreUnknownCanBeApplied) {
  const std::pair<const char*, const char*> cases[] = {
      {"\n    \"helm.sh/hook\": pre-install{{ toYaml .Values.more | nindent 4 }}", "hook"},
      {"{{ merge .Values.more (dict `helm.sh/hook` `pre-install`) | toYaml | nindent 4 }}", "hook"},
      {"{{ set .Values.more (ternary `helm.sh/hook` `c` (hasKey .Values.more `a`)) `pre-install` | toYaml | nindent 4 "
       "}}",
       "object"}};
  for (const auto& [annotations, listed_as] : cases) {
    ReleaseFixture release;
    release.files["templates/a.yaml"] =
        concat("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  annotations:", annotations);
    release.set_unknown("more", UnknownType::map);
    const plan::Plan plan = release.planned();
    EXPECT_STREQ(plan.hooks.empty() ? "object" : "hook", listed_as);
    release.set("more", Value::of_map({{"a", "b"}}));
    EXPECT_TRUE(release.apply(plan).plan.hooks.at(0).runs);
  }
}

TEST_F(Resolve, AFieldThatAnotherManagerTookSinceThePlanIsRefused) {
  files["templates/a.yaml"] =
      "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], selector: {a: b} } }";
  options.ignore = {{.path = "/spec/selector"}};  // so that it is no drift
  apply();
  cluster.records.back().apply_method = release::ApplyMethod::server_side;
  set("replicas", "2");
  const plan::Plan plan = planned();
  edit("Service/a", "/spec/selector", "c", "added");
  edit("Service/a", "/metadata", "managedFields",
       yaml::read("[{manager: other, operation: Update, fieldsV1: {'f:spec': {'f:selector': {}}}}]"));
  EXPECT_HAS(refusal_of(plan), "other has taken it over");
}

TEST_F(Resolve, WhatThePlanHadAsSensitiveMustBeMarkedAgain) {
  files = {{"templates/a.yaml", config_map("a", "url: pg://{{ .Values.a }}@db")},
           {"templates/NOTES.txt", "{{ .Values.b }}"}};
  values.secrecy.paths = {"a", "b"};
  set_unknown("a");
  set("b", "hunter3");
  const plan::Plan plan = planned();
  set("a", "hunter2");
  for (const auto& [marked, place] : {std::pair("b", "/a"), std::pair("a", "the notes")}) {
    values.secrecy.paths = {marked};
    EXPECT_HAS(refusal_of(plan), "it had this as sensitive");
    EXPECT_HAS(refusal_of(plan), place);
    EXPECT_LACKS(refusal_of(plan), "hunter");
  }
  values.secrecy.paths = {"a", "b"};
  EXPECT_TRUE(apply(plan).plan.has_changes());
}

TEST_F(Resolve, ASecretThatChangesWithTheTextAroundItIsShownAndHeld) {
  files = {{"templates/a.yaml", config_map("a", "url: pg://{{ .Values.u }}:{{ .Values.p }}@{{ .Values.host }}")}};
  set_secret("u", "admin");
  set_secret("p", "hunter2");
  set("host", "a");
  apply();
  set("host", "b");
  const plan::Plan host_only = planned();
  EXPECT_LACKS(all_output(host_only), "a hidden part changes");

  set_secret("p", "hunter3");
  EXPECT_HAS(refusal_of(host_only), "a secret in this field would change");
  const plan::Plan both = planned();
  EXPECT_HAS(all_output(both), "a hidden part changes too");
  set_secret("p", "an:other@one");
  EXPECT_EQ(all_output(planned()), all_output(both));
  apply(both);
  EXPECT_EQ(live("ConfigMap/a", "/data/url"), "pg://admin:an:other@one@b");
}

TEST_F(Resolve, AnEmptyPlanAllowsNoRevision) {
  apply();
  const plan::Plan plan = planned();
  options.force_render = true;
  EXPECT_HAS(refusal_of(plan), "it was empty");
}

TEST_F(Resolve, AnUnknownThatBreaksAnAssumptionIsRefused) {
  files["templates/a.yaml"] = config_map("a", "given: \"{{ not (empty .Values.x) }}\"");
  set_unknown("x");
  const plan::Plan plan = planned();
  EXPECT_FALSE(plan.assumptions.empty());
  set("x", "");
  EXPECT_HAS(refusal_of(plan), R"(it showed "true" here, and the chart now gives "false")");
}

TEST_F(Resolve, TheTextAroundASecretIsHeldToThePlanToo) {
  files["templates/a.yaml"] =
      config_map("a", "conf: |\n    level={{ .Values.level }}\n    password={{ .Values.p }}\n    end");
  set("level", "info");
  set_secret("p", "hunter2");
  const plan::Plan plan = planned();
  set("level", "debug");
  EXPECT_HAS(refusal_of(plan), "/data/conf");
  set("level", "info");
  apply(plan);

  set("level", "debug");
  EXPECT_EQ(outline(planned()),
            "upgrade\nupdate ConfigMap/a\n  data.conf: level=info\npassword=(sensitive)\nend\n > "
            "level=debug\npassword=(sensitive)\nend\n");
}

TEST_F(Resolve, AnEntryOfSerializedTextMayTurnOutAbsent) {
  for (const char* key : {"a", "m", "z"}) {
    for (const char* serializer : {"toYaml", "toJson", "toPrettyJson"}) {
      ReleaseFixture release;
      release.files["templates/a.yaml"] =
          concat("{{ $m := dict `b` .Values.b `x` 2 }}{{ if .Values.on }}{{ $_ := set $m `", key, "` 3 }}{{ end }}\n",
                 config_map("a", concat("conf: |{{ ", serializer, " $m | nindent 4 }}")));
      release.set("b", "one");
      release.set_unknown("on", UnknownType::boolean);
      const plan::Plan plan = release.planned();
      release.set("on", false);
      release.set("b", "two");
      EXPECT_HAS(release.refusal_of(plan), "/data/conf") << key << serializer;
      release.set("b", "one");
      EXPECT_TRUE(release.apply(plan).plan.has_changes()) << key << serializer;
    }
  }
}

TEST_F(Resolve, APlanDoesNotTellThatASecretEqualsTheOtherSideOfABranch) {
  files = {{"templates/a.yaml", config_map("a", "user: {{ ternary `admin` .Values.user .Values.on | quote }}")}};
  set_unknown("on", UnknownType::boolean);
  set_secret("user", "other");
  const std::string different = all_output(planned());
  set_secret("user", "admin");
  const plan::Plan plan = planned();
  EXPECT_EQ(all_output(plan), different);
  set("on", true);
  EXPECT_TRUE(apply(plan).plan.has_changes());
}

TEST_F(Resolve, AnUnknownThatTurnsOutUnchangedStillGetsWhatThePlanShowed) {
  set("apiKey", "same");
  apply();
  set_unknown("apiKey");
  const plan::Plan quiet = planned();
  set("apiKey", "same");
  EXPECT_EQ(outline(apply(quiet).plan), "none");

  files["templates/a.yaml"] = config_map("a", "revision: r{{ .Release.Revision }}");
  apply();
  set_unknown("apiKey");
  const plan::Plan counting = planned();
  set("apiKey", "same");
  EXPECT_EQ(outline(apply(counting).plan), "upgrade\nupdate ConfigMap/a\n  data.revision: r2 > r3");
}

TEST_F(Resolve, TheOldSideIsMaskedOnUpdateRemovalAndUninstall) {
  files["templates/a.yaml"] = config_map("a", "p: {{ .Values.p }}\n  public: shown");
  set_secret("p", "hunter2");
  apply();
  set("p", "open");
  EXPECT_EQ(outline(planned()), "upgrade\nupdate ConfigMap/a\n  data.p: (sensitive) > open");
  files.erase("templates/a.yaml");
  expect_no_trace(all_output(planned()), "hunter2");
  options.uninstall = true;
  expect_no_trace(all_output(planned()), "hunter2");
  EXPECT_HAS(all_output(planned()), "shown");
}

TEST_F(Resolve, AValueThatIsMarkedOnlyLaterIsMaskedThoughNothingChanges) {
  files["templates/a.yaml"] = config_map("a", "p: {{ .Values.p }}\n  revision: r{{ .Release.Revision }}");
  set("p", "hunter2");
  apply();
  values.secrecy.paths = {"p"};
  EXPECT_EQ(outline(planned()), "none");
  expect_no_trace(all_output(planned()), "hunter2");
}

TEST_F(Resolve, AValueThatIsMarkedOnlyLaterIsMaskedInFieldsThatGo) {
  files["templates/a.yaml"] = config_map("a", "p: {{ .Values.p }}");
  set("p", "hunter2");
  apply();
  files.erase("templates/a.yaml");
  set_secret("p", "hunter2");
  expect_no_trace(all_output(apply().plan), "hunter2");
}

TEST_F(Resolve, ASensitiveNameIsMatchedWithoutBeingShown) {
  files["templates/a.yaml"] = config_map("{{ .Values.name }}", "x: {{ .Values.x }}z");
  set_secret("name", "hunter2");
  apply();
  set("x", "a");
  const plan::Plan plan = planned();
  EXPECT_EQ(outline(plan), "upgrade\nupdate ConfigMap/(sensitive)\n  data.x: z > az");
  expect_no_trace(all_output(plan), "hunter2");
  set_secret("name", "hunter3");
  EXPECT_LACKS(refusal_of(plan), "hunter");
  set_secret("name", "hunter2");
  apply(plan);
  EXPECT_EQ(live("ConfigMap/hunter2", "/data/x"), "az");
}

TEST_F(Resolve, NotesAreMaskedInThePlanAndWholeInTheRelease) {
  files["templates/NOTES.txt"] = "Log in with {{ .Values.apiKey }}.";
  set_secret("apiKey", "hunter2");
  EXPECT_EQ(display(planned().notes), "Log in with (sensitive).");
  EXPECT_EQ(apply().contents.notes, "Log in with hunter2.");
}

TEST_F(Resolve, BytesThatAreNotUtf8SurviveAStoredPlan) {
  files["templates/a.yaml"] = config_map("a", "x: !!binary /w==");
  const std::string json = plan::write_plan(planner::make_plan(request()));
  EXPECT_TRUE(utf8::is_valid(json));
  EXPECT_TRUE(apply(plan::read_plan(json)).plan.has_changes());
}

}  // namespace
}  // namespace chartplan::testing
