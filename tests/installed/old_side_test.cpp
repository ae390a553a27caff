// Old sides that memory does not fully describe: failed revisions, plain Helm, and values that are marked only later.
//
// What is masked depends on where the old side comes from:
// - Applied by chartplan: the spans that memory records, and whatever is sensitive on the new side.
// - Applied by plain Helm: every value, unless the new side has a public one in that field or the stored chart vouches
//   for it. Map keys, the identity, and the merge keys of a list whose new keys are public stay visible. An old item of
//   a list with no keys is public only if the new item in its place is equal or sets the same `--option=`.
// - Live: a value whose field is sensitive on either other side or in a failed revision since, all but the key of an
//   item that was added to a merged list, and every value in an object of a failed revision that plain Helm made.
//
// After a late mark, the old side is masked as for plain Helm. Old values that a public one replaces are masked too:
// all of them if the marked value has changed or gone (with previous manifests: if it is absent or empty now), and
// show_old_values then has no effect; otherwise those that hold its text or base64. So a hash of it, or with previous
// manifests an earlier secret, shows if the same change makes its field public. Helm's record lacks the defaults of
// subcharts, so a late mark on one covers only the fields where it still lands. A saved state keeps a new mark at once.
//
// No search for a secret's text looks for one that the object shows anyway, as when the password is `postgres`. The
// annotation last-applied-configuration is dropped from live objects and from Secrets.
#include "tests/fixture/release_fixture.h"
#include "tests/fixture/sample_charts.h"

namespace chartplan::testing {
namespace {

class OldSide : public ::testing::Test, public ReleaseFixture {
 protected:
  OldSide() {
    files["templates/a.yaml"] =
        config_map("a", R"(url: db://{{ if and .Values.pw (not .Values.open) }}{{ .Values.pw }}@{{ end }}host
  {{ .Values.key | default "first" }}: x{{ .Values.pw }}
  size: s{{ .Values.size }})");
  }

  // An upgrade that writes its objects, deletes none, and then fails.
  void fail_half_way(bool with_plain_helm = false) {
    auto objects = cluster.objects;
    if (with_plain_helm) {
      apply_with_plain_helm();
    } else {
      apply();
    }
    cluster.objects.merge(objects);
    cluster.records.back().status = release::Status::failed;
    cluster.records.front().status = release::Status::deployed;
  }
};

TEST_F(OldSide, AnUninstallTakesTheNewestRevisionAndSaysWhatItLeavesBehind) {
  files = {{"templates/a.yaml", config_map("{{ .Values.name }}", "a: b")},
           {"templates/hook.yaml", std::string(hook_template)}};
  values.set = {"name=old", "hookName=old-hook", "hookEvents=pre-delete"};
  apply();
  values.set = {"name=new", "hookName=new-hook", "hookEvents=pre-delete"};
  fail_half_way();
  options.uninstall = true;
  EXPECT_EQ(outline(apply().plan), "uninstall\ndelete ConfigMap/new\nleave ConfigMap/old\nrun new-hook");
  cluster.objects.erase("ConfigMap/old");
  EXPECT_EQ(outline(planned()), "uninstall\ndelete ConfigMap/new\nrun new-hook");
}

TEST_F(OldSide, ASecretThatAnyFailedRevisionWroteIsMaskedInDriftAndAdoption) {
  apply();
  files["templates/b.yaml"] = config_map("b", "p: x{{ .Values.pw }}");
  set_secret("pw", "hunter2");
  set("size", "2");
  fail_half_way();
  values = {};
  apply(planned(), release::Status::failed);
  const plan::Plan plan = planned();
  EXPECT_LACKS(all_output(plan), "hunter2");
  EXPECT_HAS(outline(plan), "drift data.size: s > s2");
  EXPECT_HAS(outline(plan), "update ConfigMap/b\n  data.p: (sensitive) > x");
}

TEST_F(OldSide, AllThatAFailedRevisionOfPlainHelmWroteIsMasked) {
  apply();
  set("pw", "hunter2");
  fail_half_way(true);
  values = {};
  EXPECT_HAS(outline(planned()), "drift data.first: x > (sensitive)");
  EXPECT_LACKS(all_output(planned()), "hunter2");
}

TEST_F(OldSide, GoingBackAfterAFailedUpgradeNamesWhatItAdded) {
  apply();
  files["templates/b.yaml"] = config_map("b", "a: b");
  set("key", "second");
  fail_half_way();
  files.erase("templates/b.yaml");
  values = {};
  EXPECT_EQ(codes_of(planned().warnings), "leftover_object leftover_field failed_revision");
  EXPECT_HAS(all_output(planned()), "ConfigMap apps/b was created by a failed revision");
  EXPECT_HAS(all_output(planned()), "the apply leaves in place what a failed revision added: data.second.");
  options.server_side = true;
  EXPECT_HAS(all_output(planned()), "the apply removes what a failed revision added: data.second.");
}

TEST_F(OldSide, AListItemOfAFailedRevisionIsNamedOnlyIfItReachedTheCluster) {
  files = {{"templates/a.yaml",
            "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: {{ .Values.port }} }]}}"}};
  set("port", "80");
  apply();
  set("port", "81");
  apply(planned(), release::Status::failed);
  set("port", "80");
  EXPECT_EQ(codes_of(planned().warnings), "failed_revision");
  edit("Service/a", "/spec/ports/0", "port", Value::of_int64(81));
  EXPECT_HAS(all_output(planned()), "what a failed revision added: spec.ports[port=81].");
}

TEST_F(OldSide, EveryKindOfMarkCoversWhatWasAppliedWithoutIt) {
  for (const bool is_default : {false, true}) {
    ReleaseFixture release;
    release.files = files;
    if (is_default) release.files["values.yaml"] = "pw: hunter2\n";
    if (!is_default) release.values.set = {"pw=hunter2"};
    release.apply();
    for (const chart::Secrecy& mark : {chart::Secrecy{.paths = {"pw"}}, chart::Secrecy{.keys = {"P*"}}}) {
      for (const char* change : {"pw=hunter2,key=second", "pw=hunter2,open=true", "pw=null"}) {
        release.values = {.set = {change}, .secrecy = mark};
        for (const bool uninstall : {false, true}) {
          release.options.uninstall = uninstall;
          EXPECT_LACKS(all_output(release.planned()), "hunter2");
        }
      }
    }
  }
}

TEST_F(OldSide, AStateKeepsAMarkThatChangedNothing) {
  options.against = planner::Offline{};
  set("pw", "hunter2");
  apply();
  set_secret("pw", "hunter2");
  const resolve::Resolution standing = apply();
  EXPECT_EQ(outline(standing.plan), "none");
  options.against = planner::PreviousState{standing.state};
  values = {.set = {"key=second", "size=2"}};
  EXPECT_LACKS(all_output(planned()), "hunter2");
  EXPECT_HAS(outline(planned()), "data.size: s > s2");
}

TEST_F(OldSide, AMarkThatMemoryHasHidesNothingElse) {
  values = {.set = {"pw=hunter2"}, .secrecy = {.paths = {"pw"}}};
  apply();
  values.set = {"pw=hunter3", "size=2"};
  EXPECT_HAS(outline(planned()), "data.size: s > s2");
}

TEST_F(OldSide, APasswordThatIsRemovedIsMaskedWithNoMemory) {
  set("pw", "hunter2");
  apply_with_plain_helm();
  values = {.secrecy = {.paths = {"pw"}}};
  EXPECT_EQ(codes_of(planned().warnings), "made_outside");
  for (const planner::Against& against :
       {options.against, planner::Against(planner::PreviousManifests{cluster.records.back().manifest})}) {
    options.against = against;
    for (const char* change : {"size=2", "pw=", "pw=hunter2,open=true"}) {
      values.set = {change};
      EXPECT_LACKS(all_output(planned()), "hunter2");
    }
    values.set = {"pw=hunter2,size=2"};
    EXPECT_HAS(outline(planned()), "data.size: s > s2");
  }
}

TEST_F(OldSide, AChangedLookupShowsInWhatPlainHelmInstalled) {
  files["templates/a.yaml"] = config_map("a", R"(x: {{ dig "data" "x" "none" (lookup "v1" "ConfigMap" "apps" "other") }}
  id: x{{ randAlpha 9 }})");
  apply_with_plain_helm();
  EXPECT_EQ(outline(planned()), "none");
  cluster.put(config_map("other", "x: found"));
  EXPECT_HAS(outline(planned()), "data.x: none > found");
}

}  // namespace
}  // namespace chartplan::testing
