// How a report folds:
// - A field with a secret, an unknown or a risk is never a shared change. Helm's usual labels may be counted by kind.
// - YAML in a string is compared by line if its fields would hide a word, such as a comment or 1.10 for 1.1, and so is
//   a string with a secret or an unknown in it.
// - A long line keeps about 32 characters on either side of each difference, and a checksum keeps 12 digits.
// - Text is cut beyond 20 lines of JSON, 24 of new text or 80 of a diff, but never a `command`, `args`, a key that ends
//   in .sh or a script that starts with #!. No line is over 300 characters, except in full detail.
// - Eight changes or more to a list of words show as the words that enter and leave, and how many move.
// - A new object is shown less Helm's usual labels, an adopted one by what differs from the live one, and a deleted one
//   by name. A first install of over 40 lines is a list.
// - Generated values with one fate in the same fields show as the first, and a count.
// - Where the chart changes four objects or more, that is said once, and only other causes are marked.
//
// Conflicts, drift and side effects come first. Then come deletions and objects with risks, updates, and new objects. A
// CRD that Helm will not apply comes last.
#include "core/base/utf8.h"
#include "core/report/value_lines.h"
#include "tests/report/plans.h"

namespace chartplan::testing {
namespace {

std::string folded(const Value& before, const Value& after) {
  return bodies_in(text_of(plan_with({reported_change(before, after)})));
}

std::string folded_file(const std::string& before, const std::string& after, std::string_view key = "f") {
  return folded(config_map_with("x", key, before), config_map_with("x", key, after));
}

TEST(Folding, PutsAPathInPlaceOfParentsAndShortValuesOnOneLine) {
  const Value before = object_of(
      deployment, in_container("args: [--port, '80'], env: [{name: A}, {name: B, value: '<<p>>'}], image: 'web:1'"));
  const Value after = object_of(
      deployment,
      in_container(
          "args: [--port, '81'], env: [{name: B, value: '<<q>>'}, {name: C, value: 'x,y'}], image: 'web:%%tag%%'"));
  EXPECT_EQ(folded(before, after), R"(
  spec.template.spec.containers[name=c]:
~   args[1]: "80" -> "81"  # after --port
-   env[name=A]: {name: A}
~   env[name=B].value: (sensitive)  # the hidden value changes
+   env[name=C]: {value: "x,y"}
~   image: web:1 -> web:(known after apply)  # from tag)");
}

plan::DraftChange relabelled(int number, std::string_view label, std::string_view data = "a") {
  const auto object = [&](std::string_view version, std::string_view text) {
    return object_of(config_map_type, concat("metadata: {name: map-", number, ", labels: {", label, ": ", version,
                                             "}}, data: {k: '", text, "'}"));
  };
  return reported_change(object("v1", "a"), object("v2", data));
}

TEST(Folding, SaysASharedChangeOnceAndCountsItsObjects) {
  plan::Draft plan = plan_with({relabelled(0, "chart", "b")});
  for (int number = 1; number < 50; ++number) plan.changes.push_back(relabelled(number, "chart"));
  const std::string report = text_of(plan);
  EXPECT_EQ(count_in(report, "v1 -> v2"), 1);
  EXPECT_SAYS(report, "~ 50 objects change alike\n        # 50 ConfigMap\n");
  EXPECT_SAYS(report, "~ ConfigMap apps/map-0 will be updated  # 1 shared change\n      ~ data.k: a -> b\n");
  EXPECT_SAYS(report, "49 to update with shared changes only");
  EXPECT_SAYS(report, "Plan: 0 to create, 50 to update");
  EXPECT_EQ(count_in(text_of(plan, report::Detail::full), "v1 -> v2"), 50);
}

TEST(Folding, NamesEveryObjectOfASharedChangeThatIsNotToAUsualLabel) {
  plan::Draft plan = plan_with({});
  for (int number = 0; number < 50; ++number) plan.changes.push_back(relabelled(number, "tier"));
  EXPECT_EQ(count_in(bodies_in(text_of(plan)), "map-"), 50);
}

TEST(Folding, LeavesSecretsAndRisksWithTheirObjects) {
  plan::Draft plan = plan_with({});
  for (int number = 0; number < 4; ++number) plan.changes.push_back(relabelled(number, "chart", "<<same>>"));
  plan.risks = {{NoticeCode::exposed, "It opens.", "ConfigMap apps/map-2", "/metadata/labels/chart"}};
  const std::string report = text_of(plan);
  EXPECT_EQ(count_in(report, "-> (sensitive)"), 4);
  EXPECT_SAYS(report, "3 objects change alike");
  EXPECT_SAYS(report, "metadata.labels.chart: v1 -> v2  # RISK: exposed");
  EXPECT_SAYS(report, "Changes\n\n  ~ ConfigMap apps/map-2 will be updated  # RISK: exposed\n");
}

TEST(Folding, ComparesJsonInAStringByStructure) {
  EXPECT_EQ(
      folded_file(R"({"uid":"0123456789012345678901234567890123456789","panels":[{"title":"CPU","unit":"s"}],"v":1})",
                  "{\n \"v\": 1, \"panels\": [{\"unit\": \"ms\", \"title\": \"CPU\"}], \"uid\": "
                  "\"0123456789012345678901234567890123456789\"}"),
      R"(
~ data.f:  # JSON in a string: 1 field
~   panels[title=CPU].unit: s -> ms)");
  EXPECT_SAYS(folded_file(R"({"a":1,"b":2})", "{\"b\": 2,\n\"a\": 1}"), "only its layout or the order of its keys");
}

TEST(Folding, ComparesYamlInAStringByStructureUnlessThatWouldHideAWord) {
  EXPECT_EQ(folded_file("a: {b: 1, c: [x]}\nd: e\n", "d: 'e'\na:\n  c:\n  - x\n  b: 2\n"), R"(
~ data.f:  # YAML in a string: 1 field
~   a.b: 1 -> 2)");
  EXPECT_SAYS(folded_file("a: 1\nv: 1.10\n", "a: 2\nv: 1.1\n"), "-   v: 1.10\n");
  EXPECT_SAYS(folded_file("a: 1\nv: 'yes'\n#x\n", "a: 2\nv: 'yes'\n#y\n"), "+   #y");
  EXPECT_SAYS(folded_file("a: 1\n---\nb: 1\n", "a: 1\n---\nb: 2\n"), "+   b: 2");
}

TEST(Folding, ShowsAsTextWhatIsTooCostlyToRead) {
  const std::string deep = std::string(5'000, '[') + std::string(5'000, ']');
  EXPECT_SAYS(folded_file(deep + "\n", deep + "\n\n"), "~ data.f: |");
  const std::string bomb = "k0: &k0 [x]\n" + series_of(30, [](int n) {
                             return concat('k', n + 1, ": &k", n + 1, " [*k", n, ", *k", n, "]\n");
                           });
  EXPECT_SAYS(folded_file(bomb + "z: 1\n", bomb + "z: 2\n"), "+   z: 2");
}

TEST(Folding, ShowsALongLineAroundEachDifference) {
  const std::string filler = series_of(200, [](int n) { return concat(" é", n); });
  const std::string body =
      folded_file(concat(filler, " one", filler, " two", filler), concat(filler, " uno", filler, " dos", filler));
  EXPECT_LT(body.size(), 600);
  for (const std::string_view part : {" one ", " uno ", " two ", " dos ", "…", "unchanged characters folded"})
    EXPECT_SAYS(body, part);
  EXPECT_TRUE(utf8::is_valid(body));
}

TEST(Folding, CountsTheLinesOfALongTextButKeepsThoseOnSecurity) {
  const auto lines = [](int first) { return series_of(100, [&](int n) { return concat("line ", first + n, '\n'); }); };
  const std::string text = lines(0) + "[server]\n  requireAuth = no\n" + lines(100);
  const std::string body = folded({}, config_map_with("x", "f", text));
  EXPECT_SAYS(body, "line 11\n+     [server]\n+       requireAuth = no\n      # 188 of 202 lines folded");
  EXPECT_EQ(count_in(folded({}, config_map_with("x", "run.sh", text)), "line "), 200);
  EXPECT_EQ(count_in(folded({}, config_map_with("x", "f", "#!/bin/sh\n" + text)), "line "), 200);
}

TEST(Folding, SumsUpADashboardButNotWhatItSaysOfSecurity) {
  const auto dashboard = [](std::string_view unit, std::string_view anonymous) {
    return concat(R"({"panels":[)",
                  series_of(40, [&](int n) { return concat(R"({"v":")", unit, R"(","expr":")", unit, n, R"("},)"); }),
                  R"({}],"zone":{"anonymous":)", anonymous, "}}");
  };
  const std::string body = folded_file(dashboard("s", "false"), dashboard("ms", "true"));
  EXPECT_SAYS(body, "JSON in a string: 81 fields, in expr (40), v (40), anonymous (1)");
  EXPECT_SAYS(body, "v: s -> ms  # and the same in 39 more items");
  EXPECT_SAYS(body, "zone.anonymous: false -> true");
  EXPECT_SAYS(body, "of 43 lines folded");
}

TEST(Folding, PacksTheWordsThatEnterAndLeaveAList) {
  EXPECT_EQ(folded(object_of(widget_type, "spec: {zones: [a, b, c, k]}"),
                   object_of(widget_type, "spec: {zones: [c, k, d, e, f, g, h, i, a]}")),
            R"(
  spec:
~   zones:  # 6 items added, 1 removed, 1 moved
-     [b]
+     [d, e, f, g, h, i])");
}

TEST(Folding, ShowsRulesAsThePermissionsGainedAndLost) {
  const auto role = [](std::string_view rules) {
    return object_of("rbac.authorization.k8s.io/v1 Role", concat("rules: ", rules));
  };
  const Value before = role(
      "[{apiGroups: [''], resources: [pods, nodes], verbs: [get]}, {apiGroups: [apps], resources: [a], verbs: [get]}]");
  EXPECT_EQ(folded(before, role("[{apiGroups: [apps], resources: [a], verbs: ['*', get]}, {apiGroups: [''], resources: "
                                "[pods], verbs: [get]},"
                                "{apiGroups: [''], resources: [secrets], resourceNames: [k], verbs: [get]}, "
                                "{nonResourceURLs: [/x], verbs: [get]}]")),
            R"(
~ rules:  # by permission
+   get on secrets named k
+   get on URL /x
+   * on apps: a
-   get on nodes)");
  EXPECT_SAYS(folded(before, role("[{apiGroups: [apps], resources: [a], verbs: [get]}, {apiGroups: [''], resources: "
                                  "[nodes, pods], verbs: [get]}]")),
              "rearranged, with the same permissions");
  EXPECT_SAYS(folded(before, role("[{apiGroups: [''], resources: ['%%r%%'], verbs: [get]}]")), "(known after apply)");
}

Value crd_with(std::string_view versions) {
  return object_of("apiextensions.k8s.io/v1 CustomResourceDefinition",
                   concat("spec: {scope: Cluster, names: {kind: W}, versions: ", versions, "}"));
}

TEST(Folding, SumsUpACrdAndPutsItLastIfHelmWillNotApplyIt) {
  const auto version = [](std::string_view name, std::string_view spec) {
    return concat("{name: ", name, ", served: true, schema: {openAPIV3Schema: {properties: {spec: ", spec, "}}}}");
  };
  const Value before = crd_with(concat('[', version("v0", "{}"), ',',
                                       version("v1",
                                               "{description: old words, required: [a, b], properties: {a: {type: "
                                               "string}, b: {}, gone: {}, list: {items: {}}}}"),
                                       ']'));
  const Value after =
      crd_with(concat('[',
                      version("v1",
                              "{description: new words, required: [c, b], properties: {a: {type: integer}, b: "
                              "{minimum: 1}, c: {}, list: {items: {properties: {x: {}, z: {}}}}}}"),
                      ',', version("v2", "{properties: {a: {}}}"), ']'));
  EXPECT_EQ(folded(before, after), R"(
- version v0: served, 1 field
+ version v2: served, 2 fields
  version v1:  # 1 change to descriptions
-   1 field removed: spec.gone
!   1 field newly required: spec.c
~   1 field with type string -> integer: spec.a
+   3 fields added: spec.c, spec.list[].{x, z}
~   1 field no longer required: spec.a
~   1 field validated differently: spec.b)");
  EXPECT_EQ(folded({}, after),
            "\n+ kind W, scope Cluster\n+ version v1: served, 7 fields\n+ version v2: served, 2 fields");
  EXPECT_SAYS(text_of(plan_with({reported_change({}, after)}), report::Detail::full), "description: new words");

  plan::Draft plan = plan_with({relabelled(0, "chart")});
  plan.crds = {{reported_change(before, after)}};
  plan.crds[0].change.before = plan.crds[0].change.after = {};
  plan.assumptions = {{"n is not empty."}};
  const std::string report = text_of(plan);
  EXPECT_SAYS(report.substr(report.find("n is not empty")), "that Helm will not apply");
  EXPECT_SAYS(report, "1 field newly required: spec.c");
}

TEST(Folding, ShowsOnlyWhatDiffersOfAnAdoptedObject) {
  plan::DraftChange same = reported_change({}, config_map_with("same", "k", "untouched"));
  plan::DraftChange other = relabelled(0, "chart");
  for (plan::DraftChange* change : {&same, &other}) {
    change->action = plan::Action::update;
    change->live = plan::Presence::adopted;
    change->before = {};
  }
  const std::string report = text_of(plan_with({same, other}));
  EXPECT_SAYS(report, "Helm will take it over  # nothing differs");
  EXPECT_EQ(bodies_in(report), "\n~ metadata.labels.chart: v1 -> v2");
}

TEST(Folding, ListsAFirstInstallWithItsImagesAccessAndUnknowns) {
  plan::Draft plan = plan_with(
      {reported_change(
           {}, object_of(deployment,
                         in_container(
                             "image: 'web:1', tty: true, workingDir: '%%dir%%', securityContext: {privileged: true}"))),
       reported_change({}, object_of(service, "spec: {type: LoadBalancer, ports: [{port: 80}]}"))});
  plan.release.operation = plan::Operation::install;
  EXPECT_SAYS(text_of(plan), "tty: true");  // short enough to show whole
  for (int number = 0; number < 5; ++number)
    plan.changes.push_back(reported_change({}, config_map_with(concat('m', number), "k", "v")));
  const std::string report = text_of(plan);
  EXPECT_EQ(bodies_in(report), R"(
  spec.template.spec.containers[name=c]:
+   image: web:1
+   securityContext.privileged: true
+   workingDir: (known after apply)  # from dir
+ spec.type: LoadBalancer)");
  EXPECT_SAYS(report, "+ ConfigMap apps/m4 will be created  # 7 lines in full\n");
  EXPECT_SAYS(report, "--detail full");
  EXPECT_SAYS(text_of(plan, report::Detail::full), "tty: true");
}

TEST(Folding, CountsTheLinesThatAnObjectHasInFull) {
  const Value object =
      object_of(widget_type, R"(spec: {a: [{b: [[1, 2], []], c: {}}, "x\ny"], d: "1\n<<2>>\n", e: '%%e%%'})");
  const std::string full = bodies_in(text_of(plan_with({reported_change({}, object)}), report::Detail::full));
  EXPECT_EQ(report::count_lines_of(redact(object)), count_in(full, "\n"));
}

TEST(Folding, SaysACauseOnceWhereFieldsShareIt) {
  const Source chart{Source::Kind::chart, "demo"};
  const Source input{Source::Kind::input, "web.tier"};
  const auto report_with = [](const std::vector<Source>& first, const std::vector<Source>& second) {
    plan::DraftChange change = relabelled(0, "tier", "b");
    change.fields.at(0).because = first;
    change.fields.at(1).because = second;
    const std::string report = text_of(plan_with({change}));
    return report.substr(report.find("will be updated"));
  };
  EXPECT_EQ(report_with({input}, {input}),
            "will be updated  # because of web.tier\n      ~ data.k: a -> b\n      ~ metadata.labels.tier: v1 -> v2\n");
  EXPECT_EQ(report_with({chart}, {input}),
            "will be updated  # because of the chart, where no other cause is given\n      ~ data.k: a -> b\n      ~ "
            "metadata.labels.tier: v1 -> v2  # because of web.tier\n");
  EXPECT_EQ(
      report_with({chart}, {}),
      "will be updated\n      ~ data.k: a -> b  # because of the chart\n      ~ metadata.labels.tier: v1 -> v2\n");
}

TEST(Folding, SaysOnceThatTheChartIsTheUsualCause) {
  plan::Draft plan = plan_with({});
  for (int number = 0; number < 6; ++number) {
    plan.changes.push_back(relabelled(number, concat("label", number)));
    plan.changes.back().fields.at(0).because = {{Source::Kind::chart, "demo"}};
  }
  plan.changes[0].fields[0].because = {{Source::Kind::input, "tier"}};
  plan.changes[1].fields[0].because = {};
  const std::string report = text_of(plan);
  EXPECT_EQ(count_in(report, "the chart"), 1);
  EXPECT_SAYS(report, "Changes\n  * Where no cause is given, it is the chart.\n");
  EXPECT_SAYS(report, "label0: v1 -> v2  # because of tier\n");
  EXPECT_SAYS(report, "label1: v1 -> v2  # cause not known\n");
  EXPECT_EQ(count_in(text_of(plan, report::Detail::full), "because of the chart"), 4);
}

TEST(Folding, CountsGeneratedValuesThatMeetOneFateInOnePlace) {
  using Fate = plan::Generated::Fate;
  plan::Draft plan = plan_with({});
  for (int number = 0; number < 30; ++number) {
    plan.generated.push_back({concat("digit ", number),
                              number == 7 ? Fate::regenerate : Fate::create,
                              {{"Secret", "apps", "s", "/data/k"}}});
  }
  const std::string report = text_of(plan);
  EXPECT_SAYS(report, "+ digit 0 will be generated  # and 28 more in the same fields\n");
  EXPECT_SAYS(report, "! digit 7 will be regenerated");
  EXPECT_EQ(count_in(report, "digit"), 2);
  EXPECT_EQ(count_in(text_of(plan, report::Detail::full), "digit"), 30);
}

TEST(Folding, WrapsEveryLongLine) {
  const std::string word(900, 'w');
  plan::Draft plan = plan_with({reported_change({}, config_map_with(word, word, word))});
  plan.blockers = plan.risks = {{NoticeCode::exposed, word}};
  plan.release.name = word;
  const std::string report = text_of(plan);
  for (const std::string_view line : split(report, "\n")) EXPECT_LE(line.size(), 300);
  EXPECT_SAYS(text_of(plan, report::Detail::full), concat(word, ": ", word));
}

}  // namespace
}  // namespace chartplan::testing
