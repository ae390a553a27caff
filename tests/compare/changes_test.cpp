// What a plan lists, offline and against manifests or a previous state.
#include "core/compare/manifests.h"
#include "tests/fixture/release_fixture.h"
#include "tests/fixture/sample_charts.h"

namespace chartplan::testing {
namespace {

class Changes : public ::testing::Test, public ReleaseFixture {
 protected:
  Changes() {
    options.against = planner::Offline{};
    files["templates/a.yaml"] = config_map("a", "x: {{ .Values.x | default \"one\" }}");
  }
};

TEST_F(Changes, AnOfflinePlanCreatesEverythingAndNamesItsChartAndHelm) {
  files["templates/disabled.yaml"] = "# nothing here\n";
  options.origin = {"oci://registry.example.com/demo", "sha256:abc"};
  const plan::Plan plan = planned();
  EXPECT_EQ(outline(plan), "install\ncreate ConfigMap/a");
  EXPECT_EQ(display(plan.changes.at(0).identity.namespace_), "apps");
  EXPECT_EQ(concat(plan.chart.name, ' ', plan.chart.version, ' ', plan.chart.origin.reference, ' ', plan.helm_version),
            "demo 1.0.0 oci://registry.example.com/demo 4.2.0");
  EXPECT_TRUE(plan.complete && plan.warnings.empty() && plan.chart.digest.starts_with("sha256:"));
}

TEST_F(Changes, AnOfflineLookupIsAWarning) {
  files["templates/secret.yaml"] = password_template;
  EXPECT_EQ(codes_of(planned().warnings), "lookup_offline");
}

TEST_F(Changes, ANumberPrintedWithAnExponentIsAWarningUnlessItIsSecret) {
  const auto warnings_for = [&](const std::string& document) {
    values.documents = {{.name = "values.yaml", .text = document}};
    return planned().warnings;
  };
  EXPECT_EQ(codes_of(warnings_for("x: 999999")), "");
  EXPECT_HAS(warnings_for("x: 1000000").at(0).message, "1e+06");
  values.secrecy.paths = {"x"};
  EXPECT_EQ(codes_of(warnings_for("x: 1000000")), "");
}

TEST_F(Changes, AChangedValueOrTemplateShowsByField) {
  apply();
  EXPECT_EQ(outline(planned()), "none");
  set("x", "two");
  EXPECT_EQ(outline(planned()), "upgrade\nupdate ConfigMap/a\n  data.x: one > two");
  apply();
  files["templates/a.yaml"] = config_map("b", "x: two");
  EXPECT_EQ(outline(planned()), "upgrade\ncreate ConfigMap/b\ndelete ConfigMap/a");
}

TEST_F(Changes, TheSameEffectiveValuesChangeNothingHoweverTheyAreWritten) {
  files["values.yaml"] = "z: default\n";
  files["templates/a.yaml"] =
      config_map("a", "revision: \"{{ .Release.Revision }}\"\n  all: {{ toJson .Values | quote }}");
  values.set = {"a=x", "b\\.c=y"};
  apply();
  for (const chart::ValueSources& other : {
           chart::ValueSources{.set = {"b\\.c=y", "a=x"}},
           chart::ValueSources{.set_string = {"a=x,b\\.c=y"}},
           chart::ValueSources{.documents = {{.name = "f", .text = "# a comment\nb.c: 'y'\na: x\nz: default\n"}}},
       }) {
    values = other;
    EXPECT_EQ(outline(planned()), "none");
    EXPECT_TRUE(apply().chart.files.empty());
  }
}

TEST_F(Changes, OtherLineEndsInATemplateChangeNothing) {
  const std::string text = files["templates/a.yaml"];
  files["templates/a.yaml"] = replace_all(text, "\n", "\r\n");
  apply();
  files["templates/a.yaml"] = text;
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(Changes, AValueThatChangesNoObjectMakesNoRevisionUnlessForced) {
  apply();
  set("unused", "x");
  EXPECT_EQ(concat(outline(planned()), ' ', codes_of(planned().warnings)), "none not_recorded unused_value");
  options.force_render = true;
  EXPECT_EQ(outline(planned()), "upgrade");
  EXPECT_HAS(apply().values, "unused");
}

TEST_F(Changes, AnUnknownNameMayReplaceButNeverCertainlyDeletes) {
  files["templates/a.yaml"] =
      concat("{{ range list \"one\" \"two\" }}\n---\n", config_map("{{ $.Values.name }}-{{ . }}", "x: z"), "{{ end }}");
  set("name", "old");
  apply();
  set_unknown("name");
  const plan::Plan plan = planned();
  EXPECT_EQ(outline(plan),
            "upgrade\n"
            "replace ConfigMap/(known after apply)-one\n  metadata.name: old-one > (known after apply)-one\n"
            "replace ConfigMap/(known after apply)-two\n  metadata.name: old-two > (known after apply)-two");
  set("name", "old");
  EXPECT_EQ(outline(apply(plan).plan), "none");
  set("name", "new");
  EXPECT_EQ(outline(apply(plan).plan),
            "upgrade\ncreate ConfigMap/new-one\ncreate ConfigMap/new-two\ndelete ConfigMap/old-one\ndelete "
            "ConfigMap/old-two");
}

TEST_F(Changes, AnObjectBehindAnUnknownSwitchIsConditional) {
  files["templates/a.yaml"] = concat("{{ if .Values.on }}\n", config_map("a", "x: z"), "{{ end }}");
  set("on", true);
  apply();
  set_unknown("on", UnknownType::boolean);
  const plan::Plan plan = planned();
  EXPECT_EQ(outline(plan), "upgrade\nmaybe no-op ConfigMap/a");
  EXPECT_EQ(plan.changes.at(0).decided_by.at(0).name, "on");
  set("on", false);
  EXPECT_EQ(outline(apply(plan).plan), "upgrade\ndelete ConfigMap/a");
}

TEST_F(Changes, AnUnknownValuesDocumentIsNoPlanOfTheDefaults) {
  files["templates/b.yaml"] = concat("{{ range .Values.more }}\n---\n", config_map("{{ . }}", "x: z"), "{{ end }}");
  set("more", Value::of_list({"b"}));
  apply();
  values = {.documents = {{.name = "extra.yaml", .is_unknown = true}}};
  const plan::Plan plan = planned();
  EXPECT_FALSE(plan.complete);
  EXPECT_LACKS(outline(plan), "\ndelete");
  values = {.set = {"more={c,d}"}};
  EXPECT_EQ(outline(apply(plan).plan), "upgrade\ncreate ConfigMap/c\ncreate ConfigMap/d\ndelete ConfigMap/b");
}

TEST_F(Changes, AKeptObjectIsLeftBehind) {
  files["templates/b.yaml"] =
      "apiVersion: v1\nkind: Service\nmetadata:\n  name: b\n  annotations:\n    helm.sh/resource-policy: keep\n";
  apply();
  files.erase("templates/b.yaml");
  EXPECT_EQ(outline(planned()), "upgrade\nleave Service/b");
  apply();
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(Changes, OnlyAnUninstallForgivesTheSpellingOfTheKeepPolicy) {
  files = {{"templates/b.yaml",
            "{apiVersion: v1, kind: Service, metadata: {name: b, annotations: {helm.sh/resource-policy: Keep}}}"}};
  apply();
  files.clear();
  EXPECT_EQ(outline(planned()), "upgrade\ndelete Service/b");
  options.uninstall = true;
  EXPECT_EQ(outline(planned()), "uninstall\nleave Service/b");
}

TEST_F(Changes, AnUnknownClusterMayHoldValuesToReuse) {
  options = {.against = planner::UnknownCluster{}};
  EXPECT_HAS(planned().assumptions.at(0).text, "no values that Helm would reuse");
  options.old_values = planner::OldValues::reuse;
  EXPECT_EQ(outline(planned()), "install-or-upgrade");  // and not the objects that the defaults would give
}

TEST_F(Changes, IgnoreRulesDecideWhetherThereAreChanges) {
  apply();
  set("x", "two");
  files["templates/b.yaml"] = config_map("b", "x: z");
  options.ignore = {{.path = "/data/x"}};
  EXPECT_EQ(outline(planned()), "upgrade\ncreate ConfigMap/b");
  options.ignore.push_back({.name = "b"});
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(Changes, AnApplyMustHaveThePlansIgnoreRules) {
  apply();
  files["templates/b.yaml"] = config_map("b", "x: z");
  const plan::Plan without = planned();
  options.ignore = {{.path = "/data/x"}, {.kind = "Secret"}};
  EXPECT_HAS(refusal_of(without), "other ignore rules");
  const plan::Plan with = planned();
  std::swap(options.ignore[0], options.ignore[1]);
  EXPECT_TRUE(apply(with).plan.has_changes());
}

TEST_F(Changes, AnIgnoreRuleThatCanMatchNothingIsAnError) {
  for (const manifest::IgnoreRule& rule :
       {manifest::IgnoreRule{.kind = "ConfigMap:data.pw"}, {.namespace_ = "a:data"}}) {
    options.ignore = {rule};
    EXPECT_HAS(error_of([&] { planned(); }).message(), "can hold only letters");
  }
}

TEST_F(Changes, HooksRunOnlyWhenSomethingChanges) {
  files = {{"templates/hook.yaml", std::string(hook_template)}};
  EXPECT_EQ(outline(planned()), "install\nrun migrate");
  apply();
  EXPECT_EQ(outline(planned()), "none");
  set("retries", "2");
  EXPECT_EQ(outline(planned()), "upgrade\nrun migrate");
  options.no_hooks = true;
  EXPECT_EQ(outline(planned()), "upgrade");
  options.no_hooks = false;
  set("hookEvents", "post-install,pre-delete");
  EXPECT_EQ(outline(apply().plan), "upgrade");
  options.uninstall = true;
  EXPECT_EQ(outline(planned()), "uninstall\nrun migrate");
}

TEST_F(Changes, AChangeInTheCrdsFolderShowsButIsNoReasonToApply) {
  files["crds/widget.yaml"] = widget_definition;
  EXPECT_TRUE(planned().crds.at(0).applied);
  apply();
  files["crds/widget.yaml"] = replace_all(widget_definition, "widgets}", "widgets, singular: widget}");
  const plan::Plan plan = planned();
  EXPECT_EQ(concat(outline(plan), ' ', codes_of(plan.warnings)), "none crds_not_applied");
  EXPECT_EQ(manifest::describe(plan.crds.at(0).change.fields.at(0).path), "spec.names.singular");
}

TEST_F(Changes, AHookAnnotationMeansNothingInTheCrdsFolder) {
  files["crds/widget.yaml"] =
      replace_all(widget_definition, "spec:", "  annotations: {helm.sh/hook: crd-install}\nspec:");
  EXPECT_EQ(planned().crds.size(), 1U);
  EXPECT_EQ(apply().contents.crds.size(), 1U);
}

TEST_F(Changes, TheScopeOfAKindThatNothingDefinesIsAnAssumption) {
  files["templates/widget.yaml"] = widget;
  EXPECT_HAS(planned().assumptions.at(0).text, "Widget (example.com/v1) live in a namespace");
  files["crds/widget.yaml"] = widget_definition;
  EXPECT_TRUE(planned().assumptions.empty());
}

TEST_F(Changes, AnObjectThatIsRenderedTwiceIsAWarning) {
  files["templates/b.yaml"] = config_map("a", "x: z");
  EXPECT_EQ(codes_of(planned().warnings), "duplicate_object");
}

TEST_F(Changes, PlainManifestsShowAnOldValueOnlyWhereTheChartProvesItPublic) {
  options.against = planner::PreviousManifests{
      concat(config_map("a", "x: zero\n  gone: hunter2"), "---\n", config_map("b", "p: hunter2"))};
  const plan::Plan plan = planned();
  EXPECT_EQ(outline(plan),
            "upgrade\nupdate ConfigMap/a\n  data.gone: (sensitive) > -\n  data.x: zero > one\ndelete ConfigMap/b");
  EXPECT_LACKS(all_output(plan), "hunter2");
}

TEST_F(Changes, ValuesAreReusedAsByHelmAndKeepTheirMarks) {
  files["values.yaml"] = "d: old\n";
  files["templates/a.yaml"] = config_map("a", "all: {{ .Values.x }}-{{ .Values.p }}-{{ .Values.d }}");
  set("x", "one");
  set_secret("p", "hunter2");
  apply();
  files["values.yaml"] = "d: new\n";
  const std::tuple<planner::OldValues, std::vector<std::string>, const char*> cases[] = {
      {planner::OldValues::reuse, {"x=two"}, "two-(sensitive)-old"},
      {planner::OldValues::reset_then_reuse, {"x=two"}, "two-(sensitive)-new"},
      {planner::OldValues::reuse_if_none_given, {"x=two"}, "two--new"},
      {planner::OldValues::reuse_if_none_given, {}, "one-(sensitive)-new"},
      {planner::OldValues::reset, {}, "--new"},
  };
  for (const auto& [policy, given, expected] : cases) {
    options.old_values = policy;
    values = {.set = given};
    EXPECT_EQ(display(planned().changes.at(0).after["data"]["all"]), expected);
  }
  options.old_values = planner::OldValues::reuse;
  values = {.set = {"x=two"}};
  EXPECT_EQ(apply().values, "{\"p\":\"hunter2\",\"x\":\"two\"}\n");
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(Changes, APostRendererShapesThePlanAndItsSecretsStayMasked) {
  files["templates/a.yaml"] = config_map("a", "p: {{ .Values.p }}\n  revision: \"{{ .Release.Revision }}\"");
  set_secret("p", "hunter2");
  std::string added = "  copy: key=hunter2\n  extra: one\n";
  options.post_renderer = [&](std::string_view text) { return concat(text, added); };
  const plan::Plan plan = planned();
  EXPECT_EQ(display(plan.changes.at(0).after["data"]), "map[copy:(sensitive) extra:one p:(sensitive) revision:1]");
  apply(plan);
  EXPECT_EQ(outline(planned()), "none");
  added = "  copy: key=hunter2\n  extra: two\n";
  EXPECT_EQ(outline(planned()), "upgrade\nupdate ConfigMap/a\n  data.extra: one > two\n  data.revision: 1 > 2");
}

TEST_F(Changes, APostRendererWaitsForWhatIsUnknown) {
  options.post_renderer = [](std::string_view text) { return replace_all(text, "name: a", "name: b"); };
  set_unknown("x");
  const plan::Plan plan = planned();
  EXPECT_EQ(concat(outline(plan), ' ', codes_of(plan.warnings)),
            "install\nmaybe create ConfigMap/a post_renderer_waits");
  EXPECT_TRUE(!plan.complete && plan.changes.at(0).after.is_unknown());
  set("x", "two");
  EXPECT_EQ(outline(apply(plan).plan), "install\ncreate ConfigMap/b");
}

TEST(CompareManifests, MatchesObjectsAndMasksOnlySecrets) {
  const auto text = [](std::string_view value) {
    return compare::ManifestText{"f", concat("apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {k: ",
                                             value, "}\n---\n", config_map("a", concat(value, ": z")))};
  };
  EXPECT_EQ(outline(compare::compare_manifests(text("one"), text("two"), "apps", manifest::IgnoreRules())),
            "upgrade\nupdate Secret/s\n  data.k: (sensitive) > (sensitive)\n"
            "update ConfigMap/a\n  data.one: z > -\n  data.two: - > z");
  const Error error = error_of([] { compare::canonical_objects({"old.yaml", "a: [hunter2"}, "apps"); });
  EXPECT_STREQ(error.what(), "old.yaml: document 1 of the manifests is not valid YAML");
}

}  // namespace
}  // namespace chartplan::testing
