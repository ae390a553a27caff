// A generated value belongs to a place, and is new each time only where the chart means it to be.
//
// Values that share one string each belong to the subject of the loop around them: a map's key, an item that is one
// word or a number, or an item's name, username, user, id or key. Without a loop, a value belongs to the word before
// it. Values that nothing tells apart go by their order while their number stays the same, and are drawn again when it
// does not.
//
// A checksum of a generated Secret is not refreshed: it is that of the Secret as installed. A draw that a render no
// longer asks for is forgotten, unless the chart reads it back. A `regenerate` that an unknown decides may turn out to
// be kept. Labels leave out the arguments, which may be secret. To --rotate, an object with a sensitive name answers to
// its real name and to the one that a plan shows, and pod annotations with a checksum of a rotated call change too.
#include <chrono>

#include "core/base/encoding.h"
#include "core/base/remedy.h"
#include "core/yaml/yaml.h"
#include "tests/fixture/release_fixture.h"
#include "tests/fixture/sample_charts.h"

namespace chartplan::testing {
namespace {

std::string secret_with(std::string_view name, std::string_view string_data) {
  return concat("apiVersion: v1\nkind: Secret\nmetadata:\n  name: ", name, "\nstringData:\n  ", string_data, '\n');
}

std::string pods_with(std::string_view annotations, std::string_view container = "") {
  return concat(
      "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  selector: {matchLabels: {app: web} }\n"
      "  template:\n    metadata:\n      labels: {app: web}\n      annotations: {",
      annotations, " }\n    spec:\n      containers:\n      - name: web\n        image: web\n        ", container,
      '\n');
}

class Places : public ::testing::Test, public ReleaseFixture {
 protected:
  std::string stored(const std::string& name, std::string_view key) const {
    return from_base64(live("Secret/" + name, concat("/data/", key))).value();
  }
  std::string annotation(std::string_view key) const {
    return live("Deployment/web", concat("/spec/template/metadata/annotations/", key));
  }
};

TEST_F(Places, ANewUserBesideOneThatIsReadBackGetsAPasswordOfItsOwn) {
  files["templates/a.yaml"] =
      R"({{- $known := dig "data" "all" "" (lookup "v1" "Secret" "apps" "users") | b64dec | fromYaml }}
{{- $all := dict }}{{ range splitList "," .Values.users }}{{ $_ := set $all . (dig . (randAlpha 12) $known) }}{{ end }}
)" + secret_with("users", "all: {{ toYaml $all | quote }}");
  set("users", "root");
  apply();
  const std::string root = display(yaml::read(stored("users", "all"))["root"]);
  set("users", "reader,root");
  EXPECT_EQ(fates_of(apply().plan), "create randAlpha");
  const Value all = yaml::read(stored("users", "all"));
  EXPECT_EQ(display(all["root"]), root);
  EXPECT_NE(display(all["reader"]), root);
}

TEST_F(Places, ANameThatComesFromTheValuesIsSomeoneElses) {
  for (const std::string& chart : {secret_with("a", "{{ .Values.user }}: {{ randAlpha 12 }}"),
                                   secret_with("{{ .Values.user }}", "key: {{ randAlpha 12 }}"),
                                   "{{ range list .Values.user }}\n" +
                                       secret_with("a", "{name: {{ . }}, key: {{ randAlpha 12 }} }") + "{{ end }}"}) {
    ReleaseFixture release;
    release.files["templates/a.yaml"] = chart;
    release.set("user", "ann");
    const std::string before = release.apply().memory;
    release.set("user", "ben");
    const resolve::Resolution after = release.apply();
    EXPECT_LACKS(before, display(yaml::read_json(after.memory)["draws"].items()[0]["value"]));
    EXPECT_LACKS(fates_of(after.plan), "keep") << chart;
  }
}

TEST_F(Places, ASwitchBetweenTwoFieldsHandsNothingOver) {
  files["templates/a.yaml"] =
      secret_with("a", "{{ if .Values.admin }}admin{{ else }}guest{{ end }}: {{ randAlpha 12 }}");
  set("admin", true);
  apply();
  const std::string admin = stored("a", "admin");
  set("admin", false);
  apply();
  EXPECT_NE(stored("a", "guest"), admin);
}

TEST_F(Places, AValueFollowsItsFieldThroughEditsOfTheChart) {
  files["templates/a.yaml"] = secret_with("{{ .Values.fullnameOverride | default `a` }}", "key: {{ randAlpha 12 }}");
  apply();
  const std::string key = stored("a", "key");

  files = {{"templates/_key.tpl", "{{ define `key` }}{{ randAlpha 12 }}{{ end }}"},
           {"templates/b.yaml", secret_with("{{ .Values.fullnameOverride | default `a` }}",
                                            "extra: {{ include `key` . }}\n  key: {{ include `key` . }}")}};
  EXPECT_EQ(fates_of(apply().plan), "keep randAlpha, create randAlpha");
  EXPECT_EQ(stored("a", "key"), key);
  EXPECT_NE(stored("a", "extra"), key);

  set("fullnameOverride", "b");
  EXPECT_EQ(fates_of(apply().plan), "move randAlpha, move randAlpha");
  EXPECT_EQ(stored("b", "key"), key);
}

TEST_F(Places, AValueThatTemplatesShareStaysWhenAnotherComesToDrawIt) {
  files["templates/_key.tpl"] =
      "{{ define `key` }}{{ $_ := set .Values `key` (.Values.key | default (randAlpha 12)) }}{{ .Values.key }}{{ end "
      "}}";
  files["templates/a.yaml"] = secret_with("a", "key: {{ include `key` . }}");
  files["templates/z.yaml"] =
      "{{ if .Values.second }}\n" + secret_with("z", "key: {{ include `key` . }}") + "{{ end }}";
  apply();
  const std::string key = stored("a", "key");
  set("second", true);
  apply();
  EXPECT_EQ(stored("a", "key"), key);
  EXPECT_EQ(stored("z", "key"), key);
}

TEST_F(Places, ItemsGoByTheirNamesAndPartsOfAStringByTheWordBefore) {
  files["templates/a.yaml"] = pods_with("",
                                        "env: [{{ if .Values.more }}{name: A, value: x{{ randAlpha 12 }} }, {{ end "
                                        "}}{name: B, value: x{{ randAlpha 12 }} }]");
  files["templates/b.yaml"] =
      config_map("b", "all: {{ if .Values.more }}one={{ randAlpha 12 }};{{ end }}two={{ randAlpha 12 }}");
  apply();
  const std::string item = live("Deployment/web", "/spec/template/spec/containers/0/env/0/value");
  const std::string part = live("ConfigMap/b", "/data/all");
  set("more", true);
  EXPECT_EQ(fates_of(apply().plan), "keep randAlpha, keep randAlpha, create randAlpha, create randAlpha");
  EXPECT_EQ(live("Deployment/web", "/spec/template/spec/containers/0/env/1/value"), item);
  EXPECT_TRUE(live("ConfigMap/b", "/data/all").ends_with(';' + part));
}

TEST_F(Places, AValueThatDecidesWhetherItsMapIsEmptyStillBelongsToItsKey) {
  files["templates/a.yaml"] = config_map("a", R"({{- range splitList "," .Values.users }}
  {{- $password := randAlpha 12 | quote | trimAll `"` }}
  {{- if $password }}
  {{ . }}: x{{ $password }}
  {{- end }}
  {{- end }}
  {{- if .Values.more }}
  more: x{{ randAlpha 12 }}
  {{- end }})");
  set("users", "ann");
  apply();
  const std::string ann = live("ConfigMap/a", "/data/ann");
  set("more", true);
  apply();
  EXPECT_EQ(live("ConfigMap/a", "/data/ann"), ann);
  set("more", false);
  set("users", "abe,ann");
  apply();
  EXPECT_EQ(live("ConfigMap/a", "/data/ann"), ann);
  EXPECT_NE(live("ConfigMap/a", "/data/abe"), ann);
}

TEST_F(Places, WhatCannotBeToldApartIsDrawnAgainAndThePlanSaysSo) {
  files["templates/a.yaml"] =
      config_map("a", "all: {{ print (and .Values.more (randAlpha 12)) (randAlpha 12) | b64enc }}");
  apply();
  set("more", true);
  EXPECT_EQ(fates_of(planned()), "regenerate randAlpha, regenerate randAlpha");
}

TEST_F(Places, AJobsNameAndARestartingAnnotationAreNewWithEachChange) {
  files["templates/a.yaml"] = pods_with("restart: x{{ randAlpha 8 }}");
  files["templates/b.yaml"] = config_map("b", "v: x{{ .Values.v }}");
  files["templates/c.yaml"] =
      "{apiVersion: batch/v1, kind: Job, metadata: {name: run-{{ randAlpha 8 | lower }} },\n"
      " spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}] } } } }";
  const std::string job = apply().contents.manifests.back().text;
  const std::string restart = annotation("restart");
  set("unused", "x");
  EXPECT_EQ(outline(planned()), "none");

  set("v", "2");
  EXPECT_EQ(fates_of(planned()), "refresh randAlpha, refresh randAlpha");
  EXPECT_NE(apply().contents.manifests.back().text, job);
  EXPECT_NE(annotation("restart"), restart);
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(Places, AChecksumChangesOnlyWithItsSecret) {
  for (const bool reads_back : {false, true}) {
    cluster.objects.clear();
    cluster.records.clear();
    options.rotate = {};
    files["templates/secret.yaml"] =
        concat("{apiVersion: v1, kind: Secret, metadata: {name: web}, data: {key: {{ randAlpha 12 | b64enc }} } }");
    if (reads_back)
      files["templates/secret.yaml"] =
          replace_all(files["templates/secret.yaml"], "randAlpha 12 | b64enc",
                      "dig `data` `key` (randAlpha 12 | b64enc) (lookup `v1` `Secret` `apps` `web`)");
    files["templates/deployment.yaml"] = deployment_template;
    set("image", "web:1");
    apply();
    const std::string checksum = annotation("checksum");
    set("image", "web:2");
    apply();
    EXPECT_EQ(annotation("checksum"), checksum) << reads_back;

    options.rotate = {"Secret/web"};
    apply();
    EXPECT_NE(annotation("checksum"), checksum) << reads_back;
  }
}

TEST_F(Places, APasswordThatTheChartReadsBackIsTheClusters) {
  files["templates/secret.yaml"] = password_template;
  files["templates/a.yaml"] = secret_with("a", "key: {{ randAlpha 12 }}");
  apply();
  const std::string key = stored("a", "key");
  edit("Secret/web", "/data", "password", to_base64("changed"));
  edit("Secret/a", "/data", "key", to_base64("changed"));
  apply();
  EXPECT_EQ(stored("web", "password"), "changed");
  EXPECT_EQ(stored("a", "key"), key);
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(Places, ANewCertificateThatEndsSoonIsNotToBeRotated) {
  files["templates/secret.yaml"] = certificate_template;
  options.today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()) + std::chrono::days(340);
  const Notice warning = apply().plan.warnings.at(0);
  EXPECT_HAS(warning.message, " is valid only until ");
  EXPECT_EQ(warning.remedy, Remedy::none);
}

TEST_F(Places, ACertificateThatEndsSoonIsReportedWithTheWayToRenewIt) {
  using std::chrono::days;
  files["templates/secret.yaml"] = certificate_template;
  apply();
  EXPECT_EQ(codes_of(planned().warnings), "");
  const auto today = std::chrono::floor<days>(std::chrono::system_clock::now());
  options.today = today + days(330);
  EXPECT_EQ(codes_of(planned().warnings), "");
  options.today = today + days(340);
  EXPECT_HAS(planned().warnings.at(0).message, " expires on ");
  options.today = today + days(400);
  const Notice warning = planned().warnings.at(0);
  EXPECT_HAS(warning.message, " expired on ");
  EXPECT_EQ(warning.remedy, Remedy::rotate);

  options.rotate = {warning.subject};
  EXPECT_HAS(fates_of(planned()), "rotate genCAWithKey");
  EXPECT_EQ(codes_of(planned().warnings), "");
}

}  // namespace
}  // namespace chartplan::testing
