// The warning for a value that nothing reads, and the risk of one that no longer is.
//
// Besides the cases in docs/explain.md, there is no warning for a value of a disabled subchart; one that a template in
// a value or a file reads; a dependency's condition, tag or imported table; a key with a YAML anchor that an alias
// names; an unknown; or a value that Helm reuses. Where a chart copies all its values, or computes a top-level key, a
// key counts as read if any template has its name.
//
// A value is lost, a reused one too, if the plan has changes, the deployed chart read it, it differed from that chart's
// default, and no `enabled: false` stood beside or above it. The old chart is not rendered, so a value that was behind
// a switch of another name counts too. Behind a new switch, it is lost if the chart renders the same without it, and
// takes away a field or an object that shows its text or has its name.
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

class UnusedValues : public ::testing::Test, public ReleaseFixture {
 protected:
  void give(std::string text) { values.documents = {{.name = "values.yaml", .text = std::move(text)}}; }

  static std::string listed(const Notices& notices, NoticeCode code, std::string Notice::* part = &Notice::subject) {
    std::vector<std::string> parts;
    for (const Notice& notice : notices) {
      if (notice.code == code) parts.push_back(notice.*part);
    }
    return join(parts, " ");
  }
  std::string unused() const { return listed(planned().warnings, NoticeCode::unused_value); }
  std::string lost() const { return listed(planned().risks, NoticeCode::value_lost); }
};

TEST_F(UnusedValues, TheWarningHasThePathAndTheNearestName) {
  files["values.yaml"] = "{image: {tag: a, pullPolicy: b}, replicaCount: 1, server: {service: {type: c}}}";
  files["templates/a.yaml"] = config_map("a",
                                         "x: x{{ .Values.image.tag }}{{ .Values.image.pullPolicy }}{{ "
                                         ".Values.replicaCount }}{{ .Values.server.service.type }}");
  const std::pair<const char*, const char*> cases[] = {
      {"imgae: {tag: z}", "`imgae.tag`. Did you mean `image.tag`?"},
      {"image: {pullpolicy: z}", "`image.pullpolicy`. Did you mean `image.pullPolicy`?"},
      {"replicas: 2", "`replicas`. Did you mean `replicaCount`?"},
      {"service: {type: z}", "`service.type`. Did you mean `server.service.type`?"},
      {"extra: {a: 1, b.c: 2, d: 3, e: 4}", R"(`extra`, which holds `extra.a`, `extra.b\.c`, `extra.d` and 1 more.)"},
  };
  for (const auto& [given, message] : cases) {
    give(given);
    EXPECT_EQ(listed(planned().warnings, NoticeCode::unused_value, &Notice::message),
              concat("Nothing in the chart reads the value ", message));
  }
}

// Each template stands behind a switch that is off, so that no render can vouch for a value.
TEST_F(UnusedValues, AValueIsFollowedThroughWhatTemplatesDoWithIt) {
  files["templates/_helpers.tpl"] = R"({{ define "pick" }}{{ .from.used }}{{ end }}
{{ define "second" }}{{ (index . 1).used }}{{ end }}
{{ define "demo.whole" }}{{ .Values.a.used }}{{ end }}
{{ define "fill" }}{{ $_ := set .into "it" .from }}{{ end }}
{{ define "walk" }}{{ $at := .root }}{{ range splitList "." .path }}{{ $at = index $at . }}{{ end }}{{ $at }}{{ end }}
{{ define "deep" }}{{ range . }}{{ include "deep" . }}{{ end }}{{ end }})";
  files["files/text.conf"] = "{{ .Values.b.fromFile }}";
  const std::pair<const char*, const char*> cases[] = {
      {"{{ .Values.a.used }}", "a.other"},
      {"{{ with .Values.a }}{{ .used }}{{ end }}", "a.other"},
      {"{{ $a := dict }}{{ if .Values.b }}{{ $a = .Values.a }}{{ end }}{{ $a.used }}", "a.other"},
      {R"({{ index .Values "a" (print "us" "ed") }})", "a.other"},
      {R"({{ dig "a" "used" 1 .Values.AsMap }})", "a.other"},
      {R"({{ hasKey .Values.a "used" }})", "a.other"},
      {R"({{ (default dict .Values.a | deepCopy | merge dict).used }})", "a.other"},
      {R"({{ (toYaml .Values.a | fromYaml).used }})", "a.other"},
      {R"({{ include "pick" (dict "from" .Values.a) }})", "a.other"},
      {R"({{ template "second" (list $ .Values.a) }})", "a.other"},
      {R"({{ include (printf "%s.whole" .Chart.Name) . }})", "a.other"},
      {R"({{ $d := dict }}{{ include "fill" (dict "into" $d "from" .Values.a) }}{{ $d.it.used }})", "a.other"},
      {R"({{ include "walk" (dict "root" .Values "path" "a.used") }})", "a.other"},
      {R"({{ tpl "{{ .used }}" .Values.a }})", "a.other"},
      {R"({{ .Values.a.used }}{{ index .Values .Release.Name }})", "a.other"},
      {"{{ toYaml .Values.a }}", ""},
      {"{{ range $key, $_ := .Values.a }}{{ $key }}{{ end }}", ""},
      {"{{ index .Values.a .Release.Name }}", ""},
      {R"({{ include "deep" .Values.a }})", ""},
      {R"({{ $d := dict }}{{ $_ := merge $d .Values.a }}{{ toJson $d }})", ""},
      {R"({{ $_ := set .Values.b "x" .Values.a }}{{ toYaml .Values.b }})", ""},
      {"{{ if .Values.a }}{{ end }}", "a.other a.used"},
      {"", "a"},
  };
  give("a: {used: 1, other: 2}");
  for (const auto& [text, expected] : cases) {
    files["templates/a.yaml"] = concat("{{ if .Values.off }}", text, "{{ end }}");
    EXPECT_EQ(unused(), expected) << text;
  }
  files["templates/a.yaml"] =
      R"({{ if .Values.off }}{{ tpl (.Files.Get "files/text.conf") . }}{{ tpl .Values.text . }}{{ end }})";
  give("{text: '{{ .Values.b.fromValue }}', b: {fromFile: 1, fromValue: 2, fromNowhere: 3}}");
  EXPECT_EQ(unused(), "b.fromNowhere");
}

TEST_F(UnusedValues, AKeyThatTheChartComputesIsVouchedForByARender) {
  files["templates/a.yaml"] =
      config_map("a", R"(x: {{ tpl (printf "{{ .Values.%s }}" ("terces" | splitList "" | reverse | join "")) . }})");
  give("{secret: found, typo: 1}");
  EXPECT_EQ(unused(), "typo");
}

TEST_F(UnusedValues, WhatSubchartsAndHelmItselfReadIsUsed) {
  files["Chart.yaml"] = R"(apiVersion: v2
name: demo
version: 1.0.0
dependencies:
- {name: db, version: 1.0.0, alias: store, condition: store.wanted, tags: [backend], import-values: [data]}
)";
  files["charts/db/Chart.yaml"] = "apiVersion: v2\nname: db\nversion: 1.0.0\n";
  files["charts/db/values.yaml"] = "exports: {data: {a: 1}}";
  files["charts/db/templates/a.yaml"] = config_map("db", "x: x{{ .Values.size }}{{ .Values.global.registry }}");
  for (const char* wanted : {"true", "false"}) {
    const std::string right =
        concat("tags: {backend: true}\nglobal: {registry: r, forOtherCharts: 1}\nstore: {wanted: ", wanted,
               ", size: 1, global: {registry: s}, exports: {data: {a: 2}}}");
    give(right);
    EXPECT_EQ(unused(), "");
    values.documents.push_back(
        {.name = "wrong.yaml",
         .text = "{db: {size: 1}, global: {regsitry: r}, store: {sise: 1}, tags: {bakend: true}}"});
    EXPECT_EQ(unused(), "db global.regsitry store.sise tags.bakend");
  }
}

TEST_F(UnusedValues, AKeyThatHoldsAnAnchorIsUsedIfAnAliasNamesIt) {
  files["templates/a.yaml"] = config_map("a", "x: {{ .Values.web.size }}{{ .Values.tag }}");
  give("common: &common {size: big}\nshared: {version: &version v1}\nidle: &idle 1\nweb: {<<: *common}\ntag: *version");
  EXPECT_EQ(unused(), "idle");
}

TEST_F(UnusedValues, ASecretIsNamedAndNotShown) {
  files["templates/a.yaml"] = config_map("a", "x: x{{ .Values.password }}");
  set_secret("pasword", "hunter2");
  EXPECT_EQ(unused(), "pasword");
  EXPECT_LACKS(all_output(planned()), "hunter2");
}

TEST_F(UnusedValues, ARenamedSettingIsARiskOnlyIfItHadAnEffect) {
  for (const bool by_plain_helm : {false, true}) {
    cluster.records.clear();
    cluster.objects.clear();
    files["values.yaml"] = "{same: 1, extra: {enabled: false}}";
    files["templates/a.yaml"] = config_map("a",
                                           "type: {{ .Values.service.type }}{{ .Values.same }}{{ if "
                                           ".Values.extra.enabled }}{{ .Values.extra.size }}{{ end }}");
    give("{service: {type: inside}, same: 1, extra: {size: 2}, typo: 3}");
    if (by_plain_helm) apply_with_plain_helm();
    if (!by_plain_helm) apply();

    files["values.yaml"] = "service: {spec: {type: outside}}";
    files["templates/a.yaml"] = config_map("a", "{{ toYaml .Values.service.spec }}");
    EXPECT_EQ(unused(), "extra same service.type typo");
    EXPECT_EQ(lost(), "service.type");
    EXPECT_HAS(listed(planned().risks, NoticeCode::value_lost, &Notice::message), "It may now be `service.spec.type`.");

    give("");
    options.old_values = planner::OldValues::reset_then_reuse;
    EXPECT_EQ(concat(unused(), '/', lost()), "/service.type");
    options.old_values = planner::OldValues::reset;
  }
}

TEST_F(UnusedValues, AValueThatTheChartSwitchesOffIsLostThoughItIsStillRead) {
  const std::string monitor = config_map("monitor", "every: {{ .Values.monitor.interval }}");
  const std::string web = R"(kind: x
  {{ if not .Values.autoscaling.enabled }}replicas: "{{ .Values.replicaCount }}"{{ end }}
  {{ if .Values.never }}idle: {{ .Values.idle }}{{ end }}
  name: {{ .Values.name }})";
  for (const bool by_plain_helm : {false, true}) {
    cluster.records.clear();
    cluster.objects.clear();
    files["values.yaml"] = "{autoscaling: {enabled: false}, monitor: {enabled: false}}";
    files["templates/monitor.yaml"] = concat("{{ if .Values.monitor.enabled }}\n", monitor, "\n{{ end }}");
    files["templates/web.yaml"] = config_map("web", web);
    give("{replicaCount: 3, monitor: {enabled: true, interval: hourly}, idle: 3, name: hourly}");
    if (by_plain_helm) apply_with_plain_helm();
    if (!by_plain_helm) apply();

    // The user's own switch takes nothing by surprise.
    give("{replicaCount: 3, monitor: {enabled: false, interval: hourly}, autoscaling: {enabled: true}, name: hourly}");
    EXPECT_EQ(lost(), "");

    give("{replicaCount: 3, monitor: {enabled: true, interval: hourly}, idle: 3, name: hourly}");
    files["values.yaml"] = "{autoscaling: {enabled: true}, metrics: {enabled: false}}";
    files["templates/monitor.yaml"] =
        concat("{{ if and .Values.metrics.enabled .Values.monitor.enabled }}\n", monitor, "\n{{ end }}");
    EXPECT_EQ(concat(unused(), '/', lost()), "/monitor.enabled monitor.interval replicaCount");
  }
}

TEST_F(UnusedValues, ADefaultThatNeitherChartReadsIsNotLost) {
  files["values.yaml"] = "service: {stale: 1}";
  files["templates/a.yaml"] = config_map("a", "x: one");
  give("service: {stale: 2}");
  apply_with_plain_helm();
  files["templates/a.yaml"] = config_map("a", "x: two");
  EXPECT_EQ(concat(unused(), '/', lost()), "service/");
}

}  // namespace
}  // namespace chartplan::testing
