// Secrets that nobody marked, through a plan, on its old side and in an apply; and secrets that stray in the cluster.
#include <algorithm>

#include "core/yaml/yaml.h"
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

class Guessing : public ::testing::Test, public ReleaseFixture {
 protected:
  Guessing() {
    files["templates/a.yaml"] = config_map("a", R"(url: {{ .Values.url | default "none" | quote }}
  size: s{{ .Values.size }}
  {{- with .Values.note }}
  note: {{ . }}
  {{- end }}
  app.ini: {{ tpl (.Values.ini | default "") . | quote }})");
    values.secrecy.guess = true;
  }

  void give(std::string yaml) { values.documents = {{"values.yaml", std::move(yaml)}}; }

  void apply_without_guessing() {
    values.secrecy.guess = false;
    apply();
    values.secrecy.guess = true;
  }
};

TEST_F(Guessing, ChangesNothingThatIsInstalled) {
  files["values.schema.json"] =
      R"({"properties": {"url": {"type": "string", "pattern": "^db://.*42@", "minLength": 20}}})";
  files["templates/b.yaml"] = config_map("b", R"(all: {{ toYaml .Values | quote }}
  parsed: {{ (fromYaml .Values.yaml).token | upper }}
  kinds: {{ kindOf .Values.url }}{{ typeOf .Values.password }}{{ len .Values.url }}{{ eq .Values.url "a" }}
  cut: {{ .Values.url | splitList "@" | first }})");
  give(R"({url: "db://app:tiger42@host", password: 123456, yaml: "token: tiger42\nb: 1",
           ini: "name = {{ .Release.Name }}\npassword = tiger42\n"})");
  const plan::Plan plan = planned();
  EXPECT_LACKS(ascii_lower(all_output(plan)), "tiger42");
  EXPECT_HAS(all_output(plan), R"(name = web\npassword = (sensitive)\n)");

  const resolve::Resolution guessed = resolve::resolve(request(), &plan);
  EXPECT_NE(std::ranges::find(guessed.secrets, "tiger42"), guessed.secrets.end());
  values.secrecy.guess = false;
  EXPECT_HAS(refusal_of(plan), "Mark the same values as sensitive in both");
  const resolve::Resolution plain = apply();
  EXPECT_EQ(release::join_documents(guessed.contents.manifests), release::join_documents(plain.contents.manifests));
  EXPECT_EQ(guessed.values, plain.values);
}

TEST_F(Guessing, IsNoChangeToARelease) {
  files["templates/b.yaml"] = config_map("b", "revision: r{{ .Release.Revision }}\n  id: {{ randAlpha 8 }}");
  give("url: db://app:tiger42@host");
  for (const bool post_renders : {false, true}) {
    if (post_renders)
      options.post_renderer = [](std::string_view text) { return replace_all(text, "name: a", "name: c"); };
    apply_without_guessing();
    EXPECT_EQ(outline(planned()), "none");
    EXPECT_LACKS(all_output(planned()), "tiger42");
  }
}

TEST_F(Guessing, MasksTheOldSecretAndNoOtherOldValue) {
  give(R"({url: "db://app:tiger42@host", size: 1, note: leaves, ini: "token = zebra77\nlevel = 1\n"})");
  apply_without_guessing();
  for (const planner::Against& against :
       {options.against, planner::Against(planner::PreviousManifests{cluster.records.back().manifest})}) {
    options.against = against;
    give(R"({url: "db://host", size: 2, ini: "token = otter13\nlevel = 2\n"})");
    const plan::Plan plan = planned();
    for (const char* secret : {"tiger42", "zebra77", "otter13"}) EXPECT_LACKS(all_output(plan), secret);
    EXPECT_HAS(outline(plan), "data.size: s1 > s2");
    EXPECT_HAS(outline(plan), "data.url: db://app:(sensitive)@host > db://host");
    EXPECT_HAS(all_output(plan), R"(token = (sensitive)\nlevel = 1\n)");
    if (plan.basis == plan::Basis::cluster) {
      EXPECT_HAS(all_output(plan), "leaves");
    }
  }
}

TEST_F(Guessing, CoversWhatPlainHelmApplied) {
  give(R"({url: "db://app:tiger42@host", note: "--token=zebra77"})");
  apply_with_plain_helm();
  EXPECT_EQ(outline(planned()), "none");
  give("size: 2");
  for (const bool shows_old_values : {false, true}) {
    options.show_old_values = shows_old_values;
    const std::string output = all_output(planned());
    EXPECT_HAS(output, "db://app:(sensitive)@host");
    EXPECT_HAS(output, "--token=(sensitive)");
    for (const char* secret : {"tiger42", "zebra77"}) EXPECT_LACKS(output, secret);
  }
}

TEST_F(Guessing, CoversAnUninstallAndReusedValues) {
  give("url: db://app:tiger42@host");
  apply_without_guessing();
  give("size: 2");
  options.old_values = planner::OldValues::reuse;
  EXPECT_LACKS(all_output(planned()), "tiger42");
  options.uninstall = true;
  EXPECT_LACKS(all_output(planned()), "tiger42");
}

TEST_F(Guessing, AWordThatIsPublicTooIsNotMaskedElsewhere) {
  give("{password: postgres, size: postgres15}");
  apply_without_guessing();
  give("{password: postgres, size: postgres16}");
  EXPECT_HAS(outline(planned()), "data.size: spostgres15 > spostgres16");
}

TEST_F(Guessing, AnUnknownMayTurnOutToBeASecretOrNone) {
  files["templates/b.yaml"] = config_map("b", "password: {{ .Values.password | quote }}");
  set_unknown("password");
  const plan::Plan plan = planned();
  for (const char* password : {"tiger42", "$(PASSWORD)"}) {
    set("password", password);
    EXPECT_LACKS(all_output(resolve::resolve(request(), &plan).plan), "tiger42");
  }
}

TEST_F(Guessing, APlanThatWasMadeWithoutItStillHolds) {
  files["templates/b.yaml"] = "apiVersion: a.io/v1\nkind: Tool\nmetadata: {name: b}\nargs: {{ toJson .Values.args }}";
  options.against = planner::Offline{};
  give("args: [a, --token=tiger42, b]");
  apply_without_guessing();
  give("args: [x, y, --token=tiger42, z]");
  values.secrecy.guess = false;
  const plan::Plan plan = planned();
  values.secrecy.guess = true;
  EXPECT_LACKS(all_output(resolve::resolve(request(), &plan).plan), "tiger42");
  give("args: [x, y, --token=zebra77, z]");
  EXPECT_HAS(refusal_of(plan), "Tool");
}

class StraySecret : public ::testing::Test, public ReleaseFixture {
 protected:
  StraySecret() {
    files["templates/a.yaml"] = config_map("a", "level: info\n  mode: fast");
    files["templates/b.yaml"] =
        "apiVersion: v1\nkind: Secret\nmetadata: {name: b}\nstringData: {pin: {{ .Values.pin | quote }}, own: otter13}";
    set_secret("pin", "tiger42");
    set_secret("unread", "zebra77");
    apply();
  }
};

TEST_F(StraySecret, DoesNotShowInTheDriftOfAnyObject) {
  set_secret("pin", "heron58");
  edit("ConfigMap/a", "/data", "mode", "slow");
  for (const char* text : {"tiger42", "dGlnZXI0Mg==", "heron58", "zebra77", "otter13"}) {
    edit("ConfigMap/a", "/data", "level", concat("login ", text));
    const std::string output = all_output(planned());
    EXPECT_LACKS(output, text);
    EXPECT_HAS(output, "slow");
  }
  apply();
  EXPECT_EQ(live("ConfigMap/a", "/data/level"), "info");
}

TEST_F(StraySecret, DoesNotShowInAnAdoptedObject) {
  cluster.objects["ConfigMap/c"] = yaml::read(
      "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: apps}, data: {a: login tiger42, b: slow}}");
  files["templates/c.yaml"] = config_map("c", "a: none\n  b: fast");
  options.take_ownership = true;
  EXPECT_LACKS(all_output(planned()), "tiger42");
  EXPECT_HAS(all_output(planned()), "slow");
}

}  // namespace
}  // namespace chartplan::testing
