// Small charts, each printed by the real Helm and by us.
#include <gtest/gtest.h>

#include <filesystem>

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/chart/user_values.h"
#include "core/render/listing.h"
#include "tests/chart/charts.h"

namespace chartplan::render {
namespace {

using testing::chart_yaml;
using testing::ChartFiles;

struct HelmCase {
  std::string name;
  ChartFiles files;
  std::vector<std::string> set = {};
  ListingOptions listing = {};
  Capabilities capabilities = {};
  bool (*is_refused_by)(const HelmVersion&) = [](const HelmVersion&) {
    return false;
  };  // so that a slip in a chart cannot pass as agreement
};

// Each line of the text as a comment, which can hold anything.
std::string comments(std::string_view text) { return concat("# ", replace_all(trim_space(text), "\n", "\n# "), "\n"); }

std::string of_kind(std::string_view kind, std::string_view hook = "") {
  return concat("kind: ", kind, hook.empty() ? "" : "\nmetadata:\n  annotations:\n    helm.sh/hook: ", hook, "\n---\n");
}

ChartFiles many_kinds() {
  return {{"Chart.yaml", chart_yaml("demo", "dependencies: [{name: s, version: 1.x}]")},
          {"templates/a.yaml", of_kind("Zebra") + of_kind("ValidatingWebhookConfiguration") + of_kind("Service") +
                                   of_kind("Job", "pre-install") + of_kind("Pod", "test") + "# only a comment"},
          {"templates/b/c.yaml", of_kind("Secret", "' Post-Upgrade , test-success'") + of_kind("Namespace") +
                                     of_kind("Ant") + of_kind("Job", "crd-install") + of_kind("Job", "''") +
                                     of_kind("Service") + "\n\n"},
          {"templates/last.yaml", "KIND: Job\nMetadata: {Annotations: {helm.sh/hook: pre-delete, n: 1}}  \n\n"},
          {"templates/NOTES.txt", "not: yaml: at all"},
          {"crds/z.yaml", "\uFEFF---\nkind: First\n---\nkind: {{ Second }}\n\n"},
          {"crds/d/a.JSON", "{}"},
          {"crds/README.md", "text"},
          {"charts/s/Chart.yaml", chart_yaml("s")},
          {"charts/s/crds/a.yml", "kind: Third"},
          {"charts/s/templates/a.yaml", of_kind("Service")},
          {"charts/s/templates/moreNOTES.txt", "not: yaml: either"}};
}

ChartFiles odd_separators() {
  ChartFiles files;
  for (const auto* text :
       {"---\na: 1\n---\n---\nb: 2\n---", "\n\n  a: 1  \n\n---  \n\n  b: 2 \n\n", "--- # c\na: 1\n---b: 2",
        "a: 1\r\n---\r\nb: 2\r\n", "a: |\n  x\n  ---\n  y\n\n", " \n\t\n", "---", "a: 1\n...\nb: [\n",
        "a: 1\n---\n\u00A0\n---\nb: 2\u00A0", "null", "a: <no value>{{ .Values.none }}\n--- \n \n"}) {
    files[concat("templates/", files.size() + 10, ".yaml")] = text;
  }
  return files;
}

ChartFiles with_files(std::string_view text) {
  return {
      {"templates/a.yaml", comments(text)}, {"a.txt", "one\n\ntwo\n"}, {"empty", ""},     {"conf/b.ini", "\uFEFFb=1"},
      {"conf/d/c.ini", "c=\xC3\xA9\n"},     {"conf/10", "true"},       {"conf/9", "\xFF"}};
}

ChartFiles family(std::string_view text) {
  return {
      {"Chart.yaml", chart_yaml("demo", R"(appVersion: 1.10
keywords: [a, 1]
maintainers: [{name: Team, url: "http://example.com"}]
annotations: {k: v}
dependencies:
  - {name: mid, version: ^1, alias: one, tags: [t], import-values: [data, {child: own, parent: taken}]}
  - {name: mid, version: ^1, alias: two, condition: two.enabled}
  - {name: lib, version: ^1}
  - {name: plain, alias: unused})")},
      {"values.yaml", "{global: {g: 1}, one: {own: {k: null}}, gone: null, big: 1000000}"},
      {"templates/a.yaml", comments(text)},
      {"templates/_h.tpl", R"({{ define "who" }}parent{{ end }})"},
      {"charts/lib/Chart.yaml", chart_yaml("lib", "type: library")},
      {"charts/lib/templates/_l.tpl", R"({{ define "lib" }}lib{{ end }}{{ define "who" }}lib{{ end }})"},
      {"charts/lib/templates/ignored.yaml", "{{ unparsed"},
      {"charts/plain/Chart.yaml", chart_yaml("plain")},
      {"charts/plain/templates/a.yaml", comments(text)},
      {"charts/mid/Chart.yaml",
       chart_yaml("mid", "dependencies: [{name: leaf, version: ^1, alias: bud, condition: use}]")},
      {"charts/mid/values.yaml", "{exports: {data: {e: 1}}, own: {k: 1, l: 2}, use: true}"},
      {"charts/mid/templates/a.yaml", comments(text)},
      {"charts/mid/charts/leaf/Chart.yaml", chart_yaml("leaf")},
      {"charts/mid/charts/leaf/templates/a.yaml", comments(text)},
  };
}

ChartFiles only(std::string_view text, std::string_view metadata = "") {
  return {{"Chart.yaml", chart_yaml("demo", metadata)}, {"templates/a.yaml", std::string(text)}};
}

std::vector<HelmCase> printed_cases() {
  const std::string capabilities = comments(R"(
{{ with .Capabilities }}{{ .KubeVersion }} {{ print .KubeVersion }} {{ .KubeVersion.GitVersion }} {{ toJson .KubeVersion }}
{{ .APIVersions }} {{ .APIVersions.Has "x/v1" }} {{ .APIVersions.Has "apps" }} {{ .KubeVersion.String }}
{{ typeOf . }} {{ typeOf .KubeVersion }} {{ typeOf .APIVersions }} {{ semverCompare ">=3.19" .HelmVersion.Version }}
{{ regexMatch "{v[0-9][^}]*}}$" (toString .) }}{{ end }} {{ .Release }} {{ typeOf .Release.Revision }})");
  return {
      {"NothingAtAll", {}},
      {"InstallOrderAndHooks", many_kinds()},
      {"IncludeCrdsAndSkipTests", many_kinds(), {}, {.include_crds = true, .skip_tests = true}},
      {"NoHooks", many_kinds(), {}, {.no_hooks = true}},
      {"OnlyHooks", only(of_kind("Job", "pre-install"))},
      {"ShowOnly",
       many_kinds(),
       {},
       {.include_crds = true, .show_only = {"templates/*.yaml", "crds/z.yaml", "*/s/*/a.yaml"}}},
      {"OddSeparators", odd_separators()},
      {"ScalarsInTheHead", only("apiVersion: 1\nkind: true\nmetadata: {name: 1.5, annotations: {a: 1, b: null}}")},
      {"DefaultCapabilities", only(capabilities)},
      {"GivenCapabilities", only(capabilities, "kubeVersion: '>=1.30.0-0'"), {}, {}, {"1.30.2-gke.1", {"x/v1"}}},
      {"NullsOverEachKindOfDefault",
       {{"values.yaml", "{top: null, set: 1, in: {null_: null, set: 1, deep: {null_: null}}}"},
        {"templates/a.yaml", comments("{{ toJson .Values }}")}},
       {"top=null,set=null,new=null,in.null_=null,in.set=null,in.new=null,in.deep.null_=null,in.deep.new=null,in.own."
        "new=null"}},
      {"ShortKubeVersionWithASuffix", only(capabilities), {}, {}, {"1.29-eks.1+x"}},
      {"ShortKubeVersion", only(capabilities), {}, {}, {"v1.29"}},
      {"FileMethods", with_files(R"(
{{ .Files.Get "conf/b.ini" }} {{ .Files.Get "none" }} {{ .Files.GetBytes "a.txt" }} {{ .Files.none }} {{ typeOf .Files }}
{{ .Files.Lines "a.txt" | toJson }} {{ .Files.Lines "none" | toJson }} {{ .Files.Get "values.yaml" }} {{ toJson .Files }}
{{ (.Files.Glob "conf/**").AsConfig | quote }} {{ .Files.AsSecrets | quote }} {{ (.Files.Glob "none").AsConfig }})")},
      {"FileGlobs",
       with_files(
           R"({{ range splitList " " "* ** conf/* conf/**.ini conf/**/b.ini conf/**/*.ini **/*.ini {a,e}* conf/{9,*.ini} conf/? conf/[0-9]* conf/[!b]* [ {a.txt a.txt} a\\.txt ./a.txt conf/ */*/* **/d/**" }}
{{ . }}:{{ range $path, $_ := $.Files.Glob . }} {{ $path }}{{ end }}{{ end }})")},
      {"ChartObject",
       family(R"({{ toJson .Chart }} {{ typeOf .Chart }} {{ .Chart.IsRoot }} {{ .Chart.Annotations.none }}
{{ range .Chart.Dependencies }}{{ .Name }} {{ .Tags }} {{ typeOf . }} {{ end }}{{ toJson .Chart.Keywords }})")},
      {"AliasesAndImports",
       family(R"({{ toJson .Values }} {{ .Template }} {{ include "who" . }} {{ include "lib" . }})")},
      {"Conditions", family("{{ keys .Subcharts | sortAlpha }}"), {"one.use=false,two.enabled=true,tags.t=true"}},
      {"Tags", family("{{ keys .Subcharts | sortAlpha }}"), {"two.enabled=no,tags.t=false"}},
      {"WritesReachLaterFiles", family(R"({{ $_ := set .Release "n" (add1 .Release.n) }}{{ .Release.n }}
{{ $_ := set .Values "seen" .Release.n }}{{ range $name, $sub := .Subcharts }}{{ $name }} {{ $sub.Template }} {{ get (get $.Values $name) "seen" }} {{ end }})")},
      {"ValuesMethodsAndTypes",
       family(R"({{ typeOf . }} {{ typeOf .Values }} {{ typeOf .Values.AsMap }} {{ typeOf .Template }}
{{ typeOf .Values.one }} {{ typeOf .Subcharts.one }} {{ typeOf (deepCopy .Values) }} {{ typeOf (.Values.Table "global") }}
{{ .Values.PathValue "global.g" }} {{ .Values.YAML | quote }} {{ dig "global" "g" 0 (merge .Values dict) }})")},
      {"SeveralDefaultDocuments",
       {{"values.yaml", "a: 1\n---\nb: 2\n"}, {"templates/a.yaml", comments("{{ .Values }}")}}},
      {"DefaultsEndInABlock", {{"values.yaml", "a: |\n  x"}, {"templates/a.yaml", "a: {{ quote .Values.a }}"}}},
      {"RequirementsFile",
       {{"Chart.yaml", "name: demo\nversion: 1"},
        {"requirements.yaml", "dependencies: [{name: s, version: '*', condition: use}]"},
        {"charts/s/Chart.yaml", chart_yaml("s")},
        {"charts/s/templates/a.yaml", "a: 1"},
        {"templates/a.yaml", comments("{{ .Chart.APIVersion }} {{ len .Files }}")}},
       {"use=false"}},
  };
}

std::vector<HelmCase> refused_cases() {
  std::vector<HelmCase> cases{
      {"ALibrary", only("", "type: library")},
      {"AMissingDependency", only("", "dependencies: [{name: s}]")},
      {"AnotherKubeVersion", only("", "kubeVersion: '<1.20'")},
      {"ABadKubeVersion", only(""), {}, {}, {"one"}},
      {"AScalarForASubchart", family(""), {"one=1"}},
      {"BadYaml", only("a: b: c")},
      {"ATextDocument", only("text")},
      {"AListOfAnnotations", only("metadata: {annotations: [a]}")},
      {"AMapInAnAnnotation", only("metadata: {annotations: {a: {}}}")},
      {"AListAsName", only("metadata: {name: []}")},
      {"FailingNotes", {{"templates/NOTES.txt", R"({{ fail "no" }})"}}},
      {"AMissingTable", only(R"(# {{ .Values.Table "none" }})")},
      {"ShowOnlyOfNothing", only("a: 1"), {}, {.show_only = {"templates/b.yaml"}}},
      {"ValuesAgainstTheSchema", {{"values.schema.json", R"({"required": ["a"]})"}}},
  };
  for (HelmCase& refused : cases) {
    refused.name = "Refuses" + refused.name;
    refused.is_refused_by = [](const HelmVersion&) { return true; };
  }
  return cases;
}

std::vector<HelmCase> disputed_cases() {
  using Helm = const HelmVersion&;
  const auto with_schema = [](std::string schema, std::string values = "a: 1") {
    return ChartFiles{{"values.schema.json", std::move(schema)}, {"values.yaml", std::move(values)}};
  };
  const auto old_validator = [](Helm helm) { return helm.has_old_validator; };
  const auto new_validator = [](Helm helm) { return !helm.has_old_validator; };
  const auto disputed = [](std::string name, ChartFiles files, bool (*is_refused_by)(Helm), std::string kube = "") {
    return HelmCase{.name = std::move(name),
                    .files = std::move(files),
                    .capabilities = {std::move(kube)},
                    .is_refused_by = is_refused_by};
  };
  return {
      disputed("UnknownChartField", only("# {{ .Chart.name }}"), [](Helm helm) { return !helm.chart_is_map; }),
      disputed("EmbeddedMetadata", only("# {{ .Chart.Metadata.Name }}"), [](Helm helm) { return helm.chart_is_map; }),
      disputed("NewerChartApi", {{"Chart.yaml", "{apiVersion: v3, name: a, version: 1}"}},
               [](Helm helm) { return helm.checks_chart_api_version; }),
      disputed("LinesOfAnEmptyFile", with_files(R"({{ .Files.Lines "empty" }})"),
               [](Helm helm) { return !helm.reads_empty_files; }),
      disputed("LargeFile", {{"big", std::string((5U << 20U) + 1, 'x')}},
               [](Helm helm) { return !helm.takes_large_files; }),
      disputed(
          "KubeVersionOfOneNumber", only("# {{ .Capabilities.KubeVersion }}"),
          [](Helm helm) { return helm.kube_version_form != KubeVersionForm::semantic; }, "1"),
      disputed(
          "PrereleaseInOneBound", only("", "kubeVersion: '>=1.20-0 <2'"),
          [](Helm helm) { return !helm.shares_prereleases; }, "1.30.2-gke.1"),
      disputed(
          "SuffixOfTheKubeVersion", only("", "kubeVersion: '>=1.30.0'"),
          [](Helm helm) { return helm.kube_version_form == KubeVersionForm::semantic; }, "1.30.2-gke.1"),
      disputed("UnknownUrn", with_schema(R"({"$ref": "urn:a:b"})"),
               [](Helm helm) { return !helm.ignores_unknown_urns; }),
      disputed("FormatWithNoDraft", with_schema(R"({"properties": {"a": {"format": "ipv4"}}})", "a: x"), old_validator),
      disputed("FormatOfANumber", with_schema(R"({"properties": {"a": {"format": "date"}}})"), old_validator),
      disputed("UnusedBrokenDefinition", with_schema(R"({"definitions": {"a": {"$ref": "#/none"}}})"), old_validator),
      disputed("KeywordOfALaterDraft", with_schema(R"({"dependentRequired": {"a": ["b"]}})"), new_validator),
      disputed("KeywordBesideAReference",
               with_schema(R"({"$ref": "#/$defs/a", "$defs": {"a": {}}, "required": ["b"]})"), new_validator),
      disputed("UnknownDraft", with_schema(R"({"$schema": "tag:example.com,2020:draft"})"), new_validator),
      disputed("ListOfItems", with_schema(R"({"properties": {"a": {"items": [{}]}}})"), new_validator),
      disputed("ExclusiveAsAFlag", with_schema(R"({"properties": {"a": {"minimum": 0, "exclusiveMinimum": true}}})"),
               new_validator),
      disputed("MalformedAnnotations", with_schema(R"({"examples": 1, "$id": "#/a", "allOf": [], "enum": []})"),
               new_validator),
      disputed("LooserFormats",
               with_schema(R"({"$schema": "http://json-schema.org/draft-07/schema#", "properties": {
                   "a": {"format": "date-time"}, "b": {"format": "email"}, "c": {"format": "duration"}, "d": {"format": "time"}}})",
                           "{a: '2030-01-02', b: Publisher <publisher@example.com>, c: 5m, d: '10:00:00'}"),
               new_validator),
  };
}

std::vector<std::string> flags_of(const HelmCase& test) {
  std::vector<std::string> flags;
  for (const std::string& expression : test.set) flags.push_back("--set=" + expression);
  for (const std::string& pattern : test.listing.show_only) flags.push_back("--show-only=" + pattern);
  for (const std::string& version : test.capabilities.api_versions) flags.push_back("--api-versions=" + version);
  flags.push_back("--kube-version=" + test.capabilities.kube_version);
  if (test.listing.include_crds) flags.emplace_back("--include-crds");
  if (test.listing.no_hooks) flags.emplace_back("--no-hooks");
  if (test.listing.skip_tests) flags.emplace_back("--skip-tests");
  return flags;
}

Output rendered(const HelmCase& test, const HelmVersion& helm) {
  Draws draws;
  return render({.chart = testing::chart_of(test.files),
                 .values = chart::merge_user_values({.set = test.set}, helm),
                 .release = {"release"},
                 .capabilities = test.capabilities,
                 .helm = &helm},
                draws);
}

class AsHelm : public ::testing::TestWithParam<testing::Helm> {
 protected:
  void SetUp() override { REQUIRE_HELM(GetParam()); }

  static void compare(const HelmCase& test) {
    SCOPED_TRACE(test.name);
    const HelmVersion& helm = *GetParam();
    const testing::Outcome theirs = testing::helm_template(helm, test.files, flags_of(test));
    ASSERT_EQ(theirs.status, test.is_refused_by(helm) ? 1 : 0) << theirs.err;
    try {
      EXPECT_EQ(listing(rendered(test, helm), test.listing, helm), theirs.out);
    } catch (const Error& error) {
      EXPECT_NE(theirs.status, 0) << error.what();
    }
  }
};

TEST_P(AsHelm, PrintsTheSameBytes) {
  for (const HelmCase& test : printed_cases()) compare(test);
}

TEST_P(AsHelm, RefusesTheSameCharts) {
  for (const HelmCase& test : refused_cases()) compare(test);
}

TEST_P(AsHelm, TakesItsOwnSideWhereHelmsDisagree) {
  for (const HelmCase& test : disputed_cases()) compare(test);
}

TEST_P(AsHelm, WritesTheSameFiles) {
  const testing::Scratch out;
  ASSERT_EQ(testing::helm_template(GetParam(), many_kinds(), {"--include-crds", "--output-dir", out.path()}).status, 0);
  ChartFiles theirs;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(out.path())) {
    if (entry.is_regular_file()) theirs[entry.path().lexically_relative(out.path())] = read_file(entry.path());
  }
  ChartFiles ours;
  for (const auto& [path, text] : listing_files(rendered({"", many_kinds()}, *GetParam()), {.include_crds = true})) {
    ours[path] = text;
  }
  EXPECT_EQ(ours, theirs);
}

INSTANTIATE_TEST_SUITE_P(Render, AsHelm, ::testing::ValuesIn(testing::every_helm()),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace chartplan::render
