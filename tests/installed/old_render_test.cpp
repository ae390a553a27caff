// What a plan shows of the values that plain Helm applied, once the stored chart has been rendered again.
//
// It vouches for each value that it gives byte for byte from public inputs, and for the text around a secret. Generated
// values, what `lookup` found and whatever holds the text of a marked value stay masked. So do the secrets that are
// guessed in the stored values, even if the request does not guess, unless it also has show_old_values. The record has
// no subcharts, so those of the new chart stand in. An uninstall has no new chart, so nothing vouches for a chart that
// needs a subchart's definitions. With show_old_values, a field or list in which this render has a secret stays masked.
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

class OldRender : public ::testing::Test, public ReleaseFixture {
 protected:
  // Plain Helm installs these entries, and then the chart drops them.
  void install_and_drop(std::string_view entries, const std::string& file = "templates/a.yaml") {
    files[file] = config_map("a", concat("stays: here\n  ", entries));
    apply_with_plain_helm();
    files[file] = config_map("a", "stays: here");
  }

  std::string old_data() const { return display(planned().changes.at(0).before["data"]); }

  void add_subchart() {
    files["Chart.yaml"] = "{apiVersion: v2, name: demo, version: 1.0.0, dependencies: [{name: sub, version: 1.0.0}]}";
    files["charts/sub/Chart.yaml"] = "{apiVersion: v2, name: sub, version: 1.0.0}";
  }
};

TEST_F(OldRender, VerbsThatARoleLosesShow) {
  const auto role = [](std::string_view verbs) {
    return concat("{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: r}, rules: [{verbs: [",
                  verbs, "]}]}");
  };
  cluster.serve("rbac.authorization.k8s.io/v1", "Role");
  files["templates/a.yaml"] = role("get, escalate, {{ .Values.verb }} ");
  set("verb", "bind");
  apply_with_plain_helm();
  files["templates/a.yaml"] = role("get");
  values = {};
  EXPECT_EQ(outline(planned()),
            "upgrade\nupdate Role/r\n  rules[0].verbs[1]: escalate > -\n  rules[0].verbs[2]: bind > -");
  options.uninstall = true;
  EXPECT_HAS(all_output(planned()), "escalate");
  EXPECT_TRUE(apply().plan.has_changes());
}

TEST_F(OldRender, WhatWasGeneratedLookedUpOrMarkedStaysMaskedEvenOnRequest) {
  cluster.put(config_map("other", "k: found"));
  files["values.yaml"] = "preset: swordfish";
  set("given", "opensesame");
  install_and_drop(R"(drawn: id-{{ randAlpha 9 }}
  given: u={{ .Values.given }};
  hash: {{ sha256sum .Values.given }}
  preset: {{ .Values.preset | upper }}
  read: {{ dig "data" "k" "none" (lookup "v1" "ConfigMap" "apps" "other") }})");
  values.secrecy.paths = {"preset"};
  set_secret("given", "opensesame");
  for (const bool on_request : {false, true}) {
    options.show_old_values = on_request;
    EXPECT_EQ(old_data(),
              "map[drawn:id-(sensitive) given:u=(sensitive); hash:(sensitive) preset:(sensitive) read:(sensitive) "
              "stays:here]");
  }
}

TEST_F(OldRender, ASecretThatHasMovedToAMarkedPathStaysMasked) {
  set("before", "opensesame");
  install_and_drop("a: x{{ .Values.before }}\n  b: {{ b64enc .Values.before }}\n  c: open");
  values = {};
  set_secret("after", "opensesame");
  EXPECT_EQ(old_data(), "map[a:(sensitive) b:(sensitive) c:open stays:here]");
}

TEST_F(OldRender, ASensitiveDocumentThatIsNotKnownYetCoversEveryOldValue) {
  set("given", "opensesame");
  install_and_drop("a: {{ .Values.given }}\n  b: open");
  values = {.documents = {{.name = "later.yaml", .is_sensitive = true, .is_unknown = true}}};
  EXPECT_EQ(old_data(), "map[a:(sensitive) b:open stays:here]");
}

TEST_F(OldRender, AGuessedSecretStaysMaskedUnlessTheRequestAsksForAllAndDoesNotGuess) {
  values.set = {"dbPassword=opensesame", "url=db://app:swordfish@host"};
  install_and_drop("a: {{ upper .Values.dbPassword }}\n  b: {{ .Values.url }}");
  values = {};
  const std::string masked = "map[a:(sensitive) b:db://app:(sensitive)@host stays:here]";
  EXPECT_EQ(old_data(), masked);
  options.show_old_values = true;
  EXPECT_EQ(old_data(), "map[a:OPENSESAME b:db://app:swordfish@host stays:here]");
  values.secrecy.guess = true;
  EXPECT_EQ(old_data(), masked);
}

TEST_F(OldRender, ASecretsDataNeverShows) {
  files["templates/a.yaml"] =
      "{apiVersion: v1, kind: Secret, metadata: {name: a}, type: own, stringData: {k: literal}}";
  apply_with_plain_helm();
  files.clear();
  options.show_old_values = true;
  EXPECT_EQ(old_data(), "map[k:(sensitive)]");
  EXPECT_EQ(display(planned().changes.at(0).before["type"]), "own");
}

TEST_F(OldRender, TheNewSubchartVouchesOnlyForTheBytesThatItGives) {
  add_subchart();
  files["charts/sub/templates/a.yaml"] = config_map("a", "{{ if .Values.keep }}both: same\n  {{ end }}old: only");
  set("sub.keep", true);
  apply_with_plain_helm();
  files["charts/sub/templates/a.yaml"] = config_map("a", "{{ if .Values.keep }}both: same\n  {{ end }}new: only");
  values = {};
  EXPECT_EQ(old_data(), "map[both:same old:(sensitive)]");

  // The switch changes only what is shown, so the apply need not repeat it.
  options.show_old_values = true;
  EXPECT_EQ(old_data(), "map[both:same old:only]");
  const plan::Plan plan = planned();
  options.show_old_values = false;
  EXPECT_TRUE(apply(plan).plan.has_changes());
}

TEST_F(OldRender, ASubchartThatFailsOnTheOldValuesStillLendsItsDefinitions) {
  add_subchart();
  files["charts/sub/templates/_names.tpl"] = R"({{ define "sub.word" }}lent{{ end }})";
  install_and_drop(R"(word: {{ include "sub.word" . }})");
  files["charts/sub/templates/b.yaml"] = R"({{ $_ := required "it is needed now" .Values.needed }})";
  set("sub.needed", "x");
  EXPECT_EQ(old_data(), "map[stays:here word:lent]");
  files.erase("charts/sub/templates/_names.tpl");
  EXPECT_EQ(old_data(), "map[stays:here word:(sensitive)]");
}

TEST_F(OldRender, PreviousManifestsShowOnlyOnRequestAndNeverAMarkedValue) {
  install_and_drop("a: open\n  b: x-opensesame");
  options.against = planner::PreviousManifests{cluster.records.back().manifest};
  set_secret("key", "opensesame");
  EXPECT_EQ(old_data(), "map[a:(sensitive) b:(sensitive) stays:here]");
  options.show_old_values = true;
  EXPECT_EQ(old_data(), "map[a:open b:(sensitive) stays:here]");
  values = {.secrecy = {.paths = {"key"}}};  // what it was is not known now
  EXPECT_EQ(old_data(), "map[a:(sensitive) b:(sensitive) stays:here]");
}

}  // namespace
}  // namespace chartplan::testing
