// What a plan says made each field change, and which values it shows.
//
// If either of two values would do alone, both are named. A list counts as one value, and where more than 48 values
// have changed, those of one map may be named by the map's path. `lookup` is a cause if the field takes what it finds,
// and either that has changed or nothing else has. The post-renderer is one if its input is the same as before. Trials
// have limits of their own and ask the cluster nothing new. With no changed value, the chart is rendered again only
// where a changed field's file asks about the cluster.
//
// Among the changed values, booleans show, and so do numbers that no Secret holds. An old value of plain Helm shows
// only where the old side of a change does. A secret that replaces another is listed only if it changes a field.
#include "core/base/budget.h"
#include "core/plan/names.h"
#include "core/planner/planner.h"
#include "tests/fixture/release_fixture.h"
#include "tests/fixture/sample_charts.h"

namespace chartplan::testing {
namespace {

std::string names_of_causes(const std::vector<Source>& because) {
  std::vector<std::string> names;
  for (const Source& it : because) {
    const std::string_view kind = plan::spelling_of(it.kind);
    names.push_back(it.kind == Source::Kind::input     ? it.name
                    : it.kind == Source::Kind::cluster ? concat('(', it.name, ')')
                                                       : concat('(', kind, ')'));
  }
  return join(names, ",");
}

// "last step of the path:causes" for each field, and "name:causes" for each object that comes or goes.
std::string causes_of(const plan::Plan& plan) {
  std::vector<std::string> all;
  for (const plan::Change& change : plan.changes) {
    if (change.before.is_nil() || change.after.is_nil())
      all.push_back(concat(display(change.identity.name), ':', names_of_causes(change.because)));
    for (const plan::FieldChange& field : change.fields)
      all.push_back(concat(describe(manifest::Path{field.path.back()}), ':', names_of_causes(field.because)));
  }
  return join(all, " ");
}

std::string changed_values_of(const plan::Plan& plan) {
  std::vector<std::string> all;
  for (const plan::FieldChange& it : plan.values)
    all.push_back(concat(plan::input_name(it.path), ':', display(it.before), '>', display(it.after)));
  return join(all, " ");
}

// Against a cluster, and against a previous state.
class Causes : public ::testing::TestWithParam<bool>, public ReleaseFixture {
 protected:
  void chart(std::string_view data) { files["templates/a.yaml"] = config_map("a", data); }
  void give(std::string text) { values.documents = {{.name = "values.yaml", .text = std::move(text)}}; }

  void deploy() {
    if (GetParam()) options.against = planner::Offline{};
    const resolve::Resolution resolution = apply();
    if (GetParam()) options.against = planner::PreviousState{resolution.state};
  }
  std::string causes() const { return causes_of(planned()); }
};
INSTANTIATE_TEST_SUITE_P(Against, Causes, ::testing::Bool(),
                         [](const auto& it) { return it.param ? "State" : "Cluster"; });

TEST_P(Causes, EachFieldNamesItsOwnValuesThoughTheChartChangesToo) {
  files["values.yaml"] = "b: plain\nsize: small";
  chart(
      "a: {{ .Values.a }}\n  b: {{ .Values.b }}\n  both: {{ .Values.a }}-{{ .Values.c.d }}\n  size: {{ .Values.size "
      "}}\n  version: one");
  give("{a: one, b: mine, c: {d: dee}}");
  deploy();
  EXPECT_EQ(changed_values_of(planned()), "");
  files["values.yaml"] = "b: plain\nsize: large";
  files["templates/a.yaml"] = replace_all(files["templates/a.yaml"], "version: one", "version: two");
  give("{a: two, c: {d: delta}}");
  const plan::Plan plan = planned();
  EXPECT_EQ(causes_of(plan), "a:a b:b both:a,c.d size:(chart) version:(chart)");
  EXPECT_EQ(changed_values_of(plan), "a:one>two b:mine><nil> c.d:dee>delta");
  EXPECT_EQ(causes_of(apply(plan).plan), causes_of(plan));
}

TEST_P(Causes, AValueThatIsReadAndMakesNoDifferenceIsNoCause) {
  chart("kind: {{ if gt (int .Values.count) 1 }}many{{ end }}-a\n  tag: {{ .Values.tag | default .Values.fallback }}");
  give("{count: 2, tag: t1, fallback: f1}");
  deploy();
  files["templates/a.yaml"] = replace_all(files["templates/a.yaml"], "-a", "-b");
  give("{count: 3, tag: t2, fallback: f2}");
  EXPECT_EQ(causes(), "kind:(chart) tag:tag");
}

TEST_P(Causes, TheChartSharesAFieldOnlyIfItsPartShows) {
  files["values.yaml"] = "{repository: old, tag: v1}";
  chart("image: {{ .Values.repository }}:{{ .Values.tag }}\n  tag: {{ .Values.tag }}");
  deploy();
  files["values.yaml"] = "{repository: new, tag: v2}";
  give("tag: v3");
  EXPECT_EQ(causes(), "image:tag,(chart) tag:tag");
}

TEST_P(Causes, ASwitchCausesItsBlockAndItsObject) {
  chart("x: z\n{{- if .Values.block }}\n  block: {{ .Values.text }}\n{{- end }}");
  files["templates/b.yaml"] =
      concat("{{ if .Values.b.enabled }}\n", config_map("b", "x: {{ .Values.text }}"), "\n{{ end }}");
  files["templates/c.yaml"] = concat("{{ if .Values.c }}\n", config_map("c", "x: z"), "\n{{ end }}");
  give("{c: true, b: {enabled: false}, text: same}");
  deploy();
  give("{block: true, b: {enabled: true}, text: same}");
  files["templates/d.yaml"] = config_map("d", "x: z");
  EXPECT_EQ(causes(), "block:block b:b.enabled d:(chart) c:c");
}

TEST_P(Causes, EachOfTwoValuesThatWouldDoAloneIsACause) {
  chart("x: {{ if or .Values.a .Values.b }}open{{ else }}shut{{ end }}\n  z: '{{ .Values.c }}'");
  deploy();
  give("{a: true, b: true, c: 1}");
  EXPECT_EQ(causes(), "x:a,b z:c");
}

TEST_P(Causes, ItemsOfAListAreToldApartThoughTheyMove) {
  files["templates/pod.yaml"] = R"(apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
  - name: web
    args: [{{ if .Values.a }}--a, {{ end }}--first, {{ if .Values.b }}--b, {{ end }}--second, {{ if .Values.c }}--c, {{ end }}--third]
)";
  give("{a: true, b: true}");
  deploy();
  give("{c: true}");
  EXPECT_EQ(causes(), "[0]:a [2]:b [2]:c");
}

TEST_P(Causes, ANewChartThatRefusesTheOldValuesStillShowsWhatItCan) {
  chart("host: none\n  version: one");
  deploy();
  chart("host: {{ required \"a host\" .Values.host }}\n  version: two");
  give("host: example");
  EXPECT_EQ(causes(), "host:host version:(chart)");
}

TEST_P(Causes, AValueThatTheTrialsCannotClearIsNamedBesideTheChart) {
  chart("mode: one");
  deploy();
  chart(R"(mode: {{ if eq (required "a host" .Values.host) "x" }}near{{ else }}far{{ end }})");
  give("host: example");
  EXPECT_EQ(causes(), "mode:host,(chart)");
}

TEST_P(Causes, AnotherHelmVersionIsACause) {
  files["values.yaml"] = "extra: {a: null}";
  chart("keys: n{{ len .Values.extra }}\n  x: {{ .Values.x }}");
  give("x: one");
  deploy();
  options.inputs.helm = &helm_version(3);
  give("x: two");
  EXPECT_EQ(causes(), "keys:the Helm version x:x");
}

TEST_P(Causes, GeneratedValuesUnknownsAndTheRevisionAreNamed) {
  chart("revision: r{{ .Release.Revision }}\n  token: {{ randAlpha 8 }}\n  x: {{ .Values.x }}");
  give("x: one");
  deploy();
  options.rotate = {"*"};
  set_unknown("x");
  EXPECT_EQ(causes(), "revision:(the release's history) token:(draw) x:x");
  set("x", "two");
  EXPECT_EQ(causes_of(apply().plan), "revision:(the release's history) token:(draw) x:x");
}

TEST_P(Causes, ASecretIsNamedAndNothingOfItIsTold) {
  files["templates/secret.yaml"] = api_key_template;
  files["templates/web.yaml"] = deployment_template;
  set_secret("apiKey", "first");
  set_secret("idle", "first");
  deploy();
  const auto with = [&](const char* key, const char* idle) {
    set_secret("apiKey", key);
    set_secret("idle", idle);
    return planned();
  };
  EXPECT_EQ(causes_of(with("second", "first")), "key:apiKey checksum:apiKey");
  EXPECT_EQ(changed_values_of(with("second", "first")), "apiKey:(sensitive)>(sensitive)");
  EXPECT_EQ(all_output(with("second", "first")), all_output(with("a third that is longer", "other")));
}

TEST_P(Causes, AValueThatNobodyMarkedShowsOnlyIfNoSecretHoldsIt) {
  files["templates/secret.yaml"] = concat("{{ if .Values.on }}\n", api_key_template, "{{ end }}");
  chart("size: {{ if eq .Values.mode \"big\" }}large{{ else }}small{{ end }}");
  give("{'on': true, apiKey: hunter2, mode: little}");
  deploy();
  give("{'on': true, apiKey: hunter3, mode: big, apiKye: hunter4}");
  EXPECT_EQ(changed_values_of(planned()), "apiKey:(sensitive)>(sensitive) apiKye:<nil>>(sensitive) mode:little>big");
  give("{mode: little}");
  EXPECT_LACKS(all_output(planned()), "hunter");
}

TEST_P(Causes, AValueThatBringsItsOwnSecretDoesNotShow) {
  files["templates/secret.yaml"] = concat("{{ if .Values.apiKey }}\n", api_key_template, "{{ end }}");
  chart("x: z");
  deploy();
  give("apiKey: hunter2");
  EXPECT_EQ(causes(), "web:apiKey");
  EXPECT_LACKS(all_output(planned()), "hunter");
  const resolve::Resolution resolution = apply();
  if (GetParam()) options.against = planner::PreviousState{resolution.state};
  give("{}");
  EXPECT_EQ(changed_values_of(planned()), "apiKey:(sensitive)><nil>");
}

TEST_P(Causes, VeryManyValuesAreNamedByTheirMap) {
  chart("{{- toYaml .Values.many | nindent 2 }}\n  other: {{ .Values.other }}");
  give("{many: {k: v}, other: one}");
  deploy();
  for (int i = 0; i < 100; ++i) set(concat("many.key", i), "v");
  set("other", "two");
  EXPECT_HAS(causes(), "key99:many other:other");
  EXPECT_EQ(planned().values.size(), 101U);
}

TEST_P(Causes, OneOfVeryManyValuesThatASecretHoldsIsMaskedThoughAnotherHasItsText) {
  chart("{{- toYaml (omit .Values.many \"login\") | nindent 2 }}");
  files["templates/b.yaml"] =
      "{apiVersion: v1, kind: Secret, metadata: {name: b}, stringData: {login: '{{ .Values.many.login }}'}}";
  give("many: {k: v, login: root}");
  deploy();
  for (int i = 0; i < 100; ++i) set(concat("many.key", i), "postgres");
  set("many.login", "postgres");
  EXPECT_HAS(changed_values_of(planned()), "many.login:(sensitive)>(sensitive)");
}

TEST_P(Causes, HundredsOfTopLevelValuesAreOneCause) {
  chart("{{- toYaml .Values | nindent 2 }}");
  give("key0: old");
  deploy();
  for (int i = 0; i < 201; ++i) set(concat("key", i), "v");
  EXPECT_HAS(causes(), "key99:the values");
  EXPECT_HAS(changed_values_of(planned()), "key0:old>v");
}

TEST_P(Causes, ATrialThatRunsAwayNeitherFailsThePlanNorTakesItsSteps) {
  chart("x: {{ .Values.count }}x");
  give("count: 100000");
  deploy();
  chart("x: {{ range until (int .Values.count) }}{{ range until 1000 }}{{ end }}{{ end }}z");
  give("count: 1");
  const Budget budget({.steps = 200'000});
  const plan::Plan plan = planned();
  EXPECT_EQ(outline(plan), "upgrade\nupdate ConfigMap/a\n  data.x: 100000x > z");
  EXPECT_EQ(causes_of(plan), "x:(chart)");  // with the count unknown, it still prints nothing
  EXPECT_LT(Budget::steps_spent(), 50'000U);
}

TEST_P(Causes, AChartThatTakesMuchOfTheLimitStillHasEveryCause) {
  chart("{{ range until 20000 }}{{ end }}a: {{ .Values.a }}\n  b: {{ .Values.b }}\n  c: {{ .Values.c }}");
  give("{a: a1, b: b1, c: c1}");
  deploy();
  give("{a: a2, b: b2, c: c2}");
  const Budget budget({.steps = 60'000});
  EXPECT_EQ(causes(), "a:a b:b c:c");
}

class ClusterCauses : public ::testing::Test, public ReleaseFixture {};

TEST_F(ClusterCauses, WhatLookupFindsAndWhatTheClusterServesAreNotTheChartsDoing) {
  const auto chart = [&](std::string_view version) {
    files["templates/a.yaml"] = config_map("a", concat(R"(found: {{ (lookup "v1" "ConfigMap" "apps" "other").data.x }}
  served: is-{{ .Capabilities.APIVersions.Has "example.com/v1" }}
  version: )",
                                                       version));
  };
  chart("one");
  cluster.put(config_map("other", "x: before"));
  apply();
  cluster.put(config_map("other", "x: after"));
  cluster.serve("example.com/v1", "Widget");
  EXPECT_EQ(causes_of(planned()), "found:(lookup) served:(the cluster's API versions)");
  chart("two");
  EXPECT_EQ(causes_of(planned()), "found:(lookup) served:(the cluster's API versions) version:(chart)");
}

TEST_F(ClusterCauses, ATrialAsksTheClusterNothingNew) {
  files["templates/a.yaml"] = config_map("a", R"(x: {{ (lookup "v1" "ConfigMap" "apps" .Values.from).data.x }})");
  cluster.put(config_map("first", "x: one"));
  cluster.put(config_map("second", "x: two"));
  set("from", "first");
  apply();
  set("from", "second");
  int reads = 0;
  cluster.before_read = [&] { ++reads; };
  const planner::Request asked = request();
  release::ClusterReads view(&cluster);
  const planner::Situation situation = survey(asked);
  planner::Proposal proposal = propose(situation, view, planner::Missing::leave_hole);
  reads = 0;
  add_reasons(situation, view, proposal);
  EXPECT_EQ(causes_of(redact(proposal.draft)), "x:from");
  EXPECT_EQ(reads, 0);
}

TEST_F(ClusterCauses, AnOldValueOfPlainHelmShowsOnlyWhereItsFieldDoes) {
  files["templates/secret.yaml"] = api_key_template;
  files["templates/a.yaml"] = config_map("a", "x: {{ .Values.x }}\n  z: is-{{ empty .Values.word }}");
  values.set = {"x=one,apiKey=hunter2,word=hunter3"};
  apply_with_plain_helm();
  values.set = {"x=two"};
  const plan::Plan plan = planned();
  EXPECT_EQ(causes_of(plan), "key:apiKey x:x z:word");
  EXPECT_EQ(changed_values_of(plan), "apiKey:(sensitive)><nil> word:(sensitive)><nil> x:one>two");
  EXPECT_LACKS(all_output(plan), "hunter");
}

TEST_F(ClusterCauses, ThePostRendererIsToldFromTheChart) {
  files["templates/a.yaml"] = config_map("a", "x: {{ .Values.x }}\n  z: plain\n  version: one");
  set("x", "one");
  apply();
  set("x", "two");
  options.post_renderer = [](std::string_view text) { return replace_all(text, "plain", "fancy"); };
  EXPECT_EQ(causes_of(planned()), "x:x z:the post-renderer");
  apply();
  files["templates/a.yaml"] = replace_all(files["templates/a.yaml"], "version: one", "version: two");
  options.post_renderer = [](std::string_view text) { return replace_all(text, "plain", "ornate"); };
  EXPECT_EQ(causes_of(planned()), "version:(chart) z:the post-renderer");
  options.post_renderer = nullptr;
  EXPECT_EQ(causes_of(planned()), "version:(chart) z:the post-renderer");
}

TEST_F(ClusterCauses, AnObjectThatIsTakenOverDiffersByTheClustersDoing) {
  cluster.put(config_map("a", "x: theirs"));
  files["templates/a.yaml"] = config_map("a", "x: ours");
  options.take_ownership = true;
  EXPECT_HAS(causes_of(planned()), "x:(the object that is taken over)");
}

TEST_F(ClusterCauses, WhereLookupAndTheChartCannotBeToldApartBothAreNamed) {
  const auto chart = [&](std::string_view version) {
    files["templates/a.yaml"] =
        config_map("a", concat("x: ", version, R"({{ if lookup "v1" "ConfigMap" "apps" "other" }}-found{{ end }})"));
  };
  chart("one");
  apply_with_plain_helm();
  chart("two");
  EXPECT_EQ(causes_of(planned()), "x:(lookup),(chart)");
}

}  // namespace
}  // namespace chartplan::testing
