// In the expected text, ? is a hole and * is a secret.
//
// Besides those of docs/promises.md, a plan may make these assumptions, and then lists them:
// - The template that an unknown names to `include`, or the actions that one gives to `tpl`, change no value as `set`
//   or `merge` would. Their output is unknown.
// - A write by `set` or `merge` to a map that more than 32 unknowns went into reaches only the known maps behind the
//   first 32.
// - An unknown map that the chart searches for a key with a `$` before it has no such key.
// - The deeper levels of an unknown tree that a template walks by recursion are treated as the first three are.
// - What `lookup` gives offline holds no `{{` where it reaches `tpl`.
// A new object whose unknown annotation makes it a hook after all is applied all the same.
//
// What `b64dec`, `b32dec` and `randAscii` give may hold `{{`, so `tpl` takes it for unknown actions. That an unknown
// which is generated, decoded or looked up stays inside its YAML value is checked at resolve. An unknown where lines of
// YAML go makes the collection around it unknown. List items after one that may be absent stay known if they are the
// same either way. Using up the limit `steps` gives an incomplete plan with no objects, and using up `branch_runs`
// makes the deepest collections that the branches touch unknown.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "tests/explore/exploring.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

constexpr std::string_view config_map_head = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: one\n";

std::string briefly(const Value& value) {
  return replace_all(replace_all(display(value), unknown_label, "?"), sensitive_label, "*");
}

explore::Exploration explore_text(std::string_view text, std::string_view secret = "hunter2") {
  const Value values = unknown_values();
  values.map().set("secret", mark_sensitive(secret));
  return explore_chart({{"templates/a.yaml", std::string(text)}}, values);
}

std::string data_of(std::string_view body, std::string_view secret = "hunter2") {
  const auto found = explore_text(concat(config_map_head, "data:\n", body), secret);
  return found.objects.size() == 1 && found.complete ? briefly(found.objects[0].value["data"]) : "no one object";
}

std::string objects_of(const explore::Exploration& found) {
  std::vector<std::string> names;
  for (const auto& each : found.objects) {
    names.push_back(concat(briefly(each.value["metadata"]["name"]), each.conditional ? " if" : ""));
  }
  if (!found.complete) names.emplace_back("...");
  return join(names, ", ");
}

TEST(Explore, AHoleTakesNoMoreThanItCanReach) {
  for (const auto& [body, expected] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"  a: {{ .Values.s }}\n  b: 1", "map[a:? b:1]"},
           {"  a: http://{{ .Values.s }}/x", "map[a:http://?/x]"},
           {"  a: |\n    one\n    key={{ .Values.s }}\n    three\n", "map[a:one\nkey=?\nthree\n]"},
           {"  a:\n    {{ .Values.s }}: 1\n    z: 2\n  b: 1", "map[a:? b:1]"},
           {"  a:{{ toYaml .Values.map | nindent 4 }}\n  b: 1", "map[a:? b:1]"},
           {"  a:\n    x: 1{{ toYaml .Values.map | nindent 4 }}\n  b: 1", "map[a:? b:1]"},
           {"  a:\n  - x{{ toYaml .Values.list | nindent 2 }}\n  b: 1", "map[a:? b:1]"},
           {"  a: {{ toYaml .Values.list }}\n  b: 1", "map[a:? b:1]"},
           {"  a:\n    x: 1\n    {{ .Values.s }}\n    z: 2\n  b: 1", "map[a:? b:1]"},
           {"  a:\n  {{- range .Values.list }}\n  - {{ . }}\n  {{- end }}\n  b: 1", "map[a:? b:1]"},
           {"  a: \"{{ range .Values.list }}{{ . }}, {{ end }}\"\n  b: 1", "map[a:? b:1]"},
       }) {
    EXPECT_EQ(data_of(body), expected) << body;
  }
}

TEST(Explore, BranchesAreJoinedFieldByField) {
  for (const auto& [body, expected] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"  a: 1\n  {{- if .Values.b }}\n  b: 2\n  {{- end }}\n  c: 3", "map[a:1 b:? c:3]"},
           {"  {{- if .Values.b }}\n  a: 1\n  b: 2\n  {{- else }}\n  b: 2\n  {{- end }}", "map[a:? b:2]"},
           {"  a:\n  - x\n  {{- if .Values.b }}\n  - w\n  {{- end }}", "map[a:[x ?]]"},
           {"  {{- if .Values.b }}\n  a: 1\n  {{- end }}\n  {{- if not .Values.b }}\n  a: 1\n  {{- end }}", "map[a:1]"},
           {"  a: |\n    one\n    {{- if .Values.b }}\n    two 2\n    {{- end }}\n    three\n", "map[a:one?\nthree\n]"},
           {"  z: 0\n  {{- range list `a` `b` }}\n  {{ . }}: 1{{ if $.Values.b }}{{ break }}{{ end }}\n  {{- end }}",
            "map[a:1 b:? z:0]"},
       }) {
    EXPECT_EQ(data_of(body), expected) << body;
  }
}

TEST(Explore, ASideThatLeavesNoKubernetesObjectIsAssumedNotToBeTaken) {
  const auto found = explore_text(concat("{{ if .Values.b }}\n", config_map_head, "{{ end }}\nimmutable: true"));
  EXPECT_EQ(objects_of(found), "one");
  EXPECT_TRUE(contains(found.assumptions.back().text, "it has no apiVersion"));
}

TEST(Explore, AnEntryThatEveryChoiceLacksIsNoSecret) {
  const Budget budget({.branch_runs = 1});
  EXPECT_EQ(data_of("  a:{{ if get (ternary dict dict .Values.b) `k` }}\n    x: 1{{ end }}\n  b: 1"), "map[a:? b:1]");
}

TEST(Explore, AChoiceIsFollowedThroughAMerge) {
  EXPECT_EQ(data_of("  {{- merge (dict `a` 1) (ternary (dict `b` 2) dict .Values.b) | toYaml | nindent 2 }}"),
            "map[a:1 b:?]");
}

TEST(Explore, AWriteThroughAnUnknownReachesAMapThatHoldsItself) {
  EXPECT_EQ(data_of("  {{- $m := dict `x` 1 }}{{ $u := dict .Values.s $m }}{{ $_ := set $m `m` $m }}"
                    "{{ $_ := set $u.k `x` 2 }}\n  a: {{ $m.x }}"),
            "map[a:?]");
  EXPECT_EQ(data_of("  {{- $m := dict `x` 1 }}{{ $u := dict .Values.s $m }}{{ $_ := set $m `u` $u }}"
                    "{{ $_ := mergeOverwrite $u .Values.map }}\n  a: {{ $m.x }}"),
            "map[a:?]");
}

TEST(Explore, AMergeOfAnUnknownReachesAMapThatWasSetUnderAnUnknownKey) {
  EXPECT_EQ(data_of("  {{- $m := dict `x` 1 }}{{ $u := set (dict) .Values.s $m }}"
                    "{{ $_ := mergeOverwrite $u .Values.map }}\n  a: {{ $m.x }}"),
            "map[a:?]");
}

TEST(Explore, ARecursionThatEndsMayBranchAtEveryLevel) {
  EXPECT_EQ(data_of("{{ define `down` }}{{ if and .n (ne .s (print .n)) }}"
                    "{{ include `down` (dict `n` (sub .n 1) `s` .s) }}{{ end }}{{ end }}"
                    "  a: x{{ include `down` (dict `n` 60 `s` .Values.s) }}"),
            "map[a:x]");
  EXPECT_EQ(data_of("{{ define `trim` }}{{ if hasSuffix `-` . }}{{ include `trim` (trimSuffix `-` .) }}"
                    "{{ else }}{{ . }}{{ end }}{{ end }}  a: x{{ include `trim` .Values.s }}\n  b: 1"),
            "map[a:? b:1]");
}

TEST(Explore, AWalkOverAnUnknownTreeEnds) {
  const auto walk_over = [](std::string_view tree) {
    return concat("{{ define `walk` }}{{ if kindIs `map` . }}{{ range . }}{{ include `walk` . }}{{ end }}",
                  "{{ else }}x{{ end }}{{ end }}  a: w{{ include `walk` ", tree, " }}\n  b: 1");
  };
  EXPECT_EQ(data_of(walk_over("(ternary (dict `a` (dict `b` 1)) 2 .Values.b)")), "map[a:wx b:1]");
  EXPECT_EQ(data_of(walk_over(".Values.map")), "map[a:? b:1]");
}

TEST(Explore, AWalkThatFindsNothingInAnUnknownTreeLeavesTheRestKnown) {
  const auto found = explore_text(
      concat("{{ define `find` }}{{ $found := list }}{{ if kindIs `map` . }}"
             "{{ if hasKey . `$run` }}{{ $found = list (get . `$run`) }}{{ else }}{{ range . }}"
             "{{ with include `find` . | fromJsonArray }}{{ $found = concat $found . }}{{ end }}{{ end }}{{ end }}"
             "{{ else if kindIs `slice` . }}{{ range . }}"
             "{{ with include `find` . | fromJsonArray }}{{ $found = concat $found . }}{{ end }}{{ end }}"
             "{{ end }}{{ toJson $found }}{{ end }}",
             config_map_head, "data: {{ include `find` (list (dict `$run` `this`) .Values.map) }}"));
  ASSERT_EQ(objects_of(found), "one");
  EXPECT_EQ(briefly(found.objects[0].value["data"]), "[this]");
  for (const std::string_view claim : {"has no key `$run`", "treats the deeper levels of an unknown"}) {
    EXPECT_TRUE(std::ranges::any_of(found.assumptions, [&](const auto& it) { return contains(it.text, claim); }));
  }
}

TEST(Explore, ALoopOverAnUnknownForgetsOnlyTheVariablesThatARoundAssigns) {
  const auto after = [](std::string_view body) {
    return data_of(concat("  {{- $a := 0 }}{{ $b := 0 }}{{ range .Values.list }}", body,
                          "{{ end }}\n  a: {{ $a }}\n  b: {{ $b }}"));
  };
  EXPECT_EQ(after("{{ if $b }}{{ $a = 1 }}{{ end }}"), "map[a:0 b:0]");
  EXPECT_EQ(after("{{ if $b }}{{ $a = 1 }}{{ end }}{{ $b = 1 }}"), "map[a:? b:?]");
  EXPECT_EQ(after("{{ $a = 1 }}{{ if . }}{{ break }}{{ end }}{{ $a = 0 }}"), "map[a:? b:0]");
  EXPECT_EQ(after("{{ range . }}{{ $b = 1 }}{{ end }}"), "map[a:0 b:?]");
  EXPECT_EQ(after("{{ range $a = list 5 }}{{ end }}"), "map[a:? b:0]");
}

TEST(Explore, AnUnknownKeyOfADictBlursOnlyWhatItMayReplace) {
  const auto entries = [](std::string_view key) {
    return data_of(
        concat("  {{- $d := dict `a` 1 ", key, " 2 `b` 3 }}\n  a: {{ $d.a }}\n  b: {{ $d.b }}\n  c: {{ $d.c }}"));
  };
  EXPECT_EQ(entries(".Values.s"), "map[a:? b:3 c:?]");
  EXPECT_EQ(entries("(print `z` .Values.s)"), "map[a:1 b:3 c:?]");
  EXPECT_EQ(entries("$"), "map[a:1 b:3 c:?]");
}

TEST(Explore, AHookStaysOneThoughUnknownAnnotationsAreMergedWithItsOwn) {
  const auto annotated = [](std::string_view name, std::string_view own) {
    return concat("\n---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ", name,
                  "\n  annotations: {{- merge (dict) .Values.map (dict ", own, ") | toYaml | nindent 4 }}");
  };
  const auto found = explore_text(annotated("hook", "`helm.sh/hook` `pre-install`") + annotated("plain", "`a` `b`"));
  ASSERT_EQ(objects_of(found), "hook, plain");
  EXPECT_TRUE(found.objects[0].is_hook);
  EXPECT_FALSE(found.objects[1].is_hook);
}

TEST(Explore, ASecretMasksItsSpanOrTheStructureThatItMakes) {
  EXPECT_EQ(data_of("  a: |\n    user=me\n    password={{ .Values.secret }}\n  b: 1"),
            "map[a:user=me\npassword=*\n b:1]");
  EXPECT_EQ(data_of("  a:\n    {{ .Values.secret }}: 1\n  b: 1"), "map[a:* b:1]");
  EXPECT_EQ(data_of("  a:\n    x: 1{{ .Values.secret | nindent 4 }}\n  b: 1", "k: v\nl: w"), "map[a:* b:1]");
  EXPECT_EQ(data_of("  a: {{ .Values.secret }}\n  b: 1", "x\n  injected: v"), "*");
  const Error error = error_of([] { data_of("  a: {{ .Values.secret }}", "hunter2: [x"); });
  EXPECT_TRUE(contains(error.what(), "a sensitive value makes this invalid")) << error.what();
}

TEST(Explore, ObjectsMayBeConditionalNamelessOrUnlisted) {
  const auto named = [](std::string_view name) {
    return concat("\n---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ", name, '\n');
  };
  EXPECT_EQ(objects_of(explore_text(concat(named("a"), "{{ if .Values.b }}", named("b"), "{{ end }}"))), "a, b if");
  EXPECT_EQ(objects_of(explore_text(named("app-{{ .Values.s }}"))), "app-?");
  EXPECT_EQ(objects_of(explore_text(concat(named("a"), "{{ range .Values.list }}", named("{{ . }}"), "{{ end }}"))),
            "a, ...");
  EXPECT_EQ(objects_of(explore_text("{{ toYaml .Values.map }}")), "...");
  EXPECT_EQ(explore_text("{{ toYaml .Values.map }}").warnings.at(0).message,
            "demo/templates/a.yaml may make objects that the plan does not list; they depend on map");
  EXPECT_EQ(
      objects_of(explore_text(concat("{{ if .Values.b }}", named("a"), "{{ else }}{{ toYaml .Values.map }}{{ end }}"))),
      "...");
  EXPECT_EQ(objects_of(explore_chart({{"templates/a.yaml", named("a")}}, unknown_values()["map"])), "...");
}

TEST(Explore, TheItemsOfAListAreObjectsLikeAnyOther) {
  const auto item = [](std::string_view name) {
    return concat("\n- apiVersion: v1\n  kind: Service\n  metadata:\n    name: ", name);
  };
  const auto in_list = [](const auto&... items) {
    return objects_of(explore_text(concat("apiVersion: v1\nkind: List\nitems:", items...)));
  };
  EXPECT_EQ(in_list("{{ if .Values.b }}", item("a"), "{{ end }}", item("b")), "a if, b");
  EXPECT_EQ(in_list("{{ range until (int .Values.num) }}", item("a{{ . }}"), "{{ end }}"), "...");
  EXPECT_EQ(in_list(item("a"), "\n- {{ toJson .Values.map }}"), "a, ...");
}

TEST(Explore, RunningOutOfStepsOnUnknownBranchesWidensThePlan) {
  const Budget budget({.steps = 100'000});
  const auto found = explore_text("{{ range 100000 }}{{ if eq $.Values.s (print .) }}#{{ end }}{{ end }}");
  EXPECT_EQ(objects_of(found), "...");
  EXPECT_TRUE(contains(found.warnings.at(0).message, "too much to follow"));
  EXPECT_EQ(error_of([] { explore_text("{{ range 100000 }}{{ $.Values.s }}{{ end }}"); }).code(), ErrorCode::limit);
}

TEST(Explore, AnObjectThatTwoFilesMayDefineIsListedOnce) {
  const auto found = explore_chart(
      {{"templates/a.yaml", concat("{{ if .Values.b }}\n", config_map_head, "data: {a: 1, both: 1}\n{{ end }}")},
       {"templates/b.yaml", concat("{{ if not .Values.b }}\n", config_map_head, "data: {b: 1, both: 1}\n{{ end }}")}},
      unknown_values());
  EXPECT_EQ(objects_of(found), "one if");
  EXPECT_EQ(briefly(found.objects.at(0).value["data"]), "map[a:? b:? both:1]");
}

TEST(Explore, ABranchThatPicksTheKindGivesAnObjectOfEach) {
  const auto found =
      explore_text("apiVersion: v1\nkind: {{ if .Values.b }}Cluster{{ end }}Role\nmetadata: {name: reader}");
  EXPECT_EQ(objects_of(found), "reader if, reader if");
  EXPECT_EQ(briefly(found.objects.at(0).value["kind"]), "ClusterRole");
}

TEST(Explore, ASideThatFailsBecomesAnAssumption) {
  const auto found = explore_text(concat(config_map_head, "{{ if .Values.b }}{{ fail `turn b off` }}{{ end }}"));
  EXPECT_EQ(objects_of(found), "one");
  EXPECT_EQ(found.assumptions.back().text,
            "the chart does not stop with this error: demo/templates/a.yaml:5: turn b off");
  EXPECT_EQ(found.assumptions.back().sources, (std::vector<Source>{{Source::Kind::input, "b"}}));
  const auto both = [] { explore_text("{{ if .Values.b }}{{ fail `on` }}{{ else }}{{ fail `off` }}{{ end }}"); };
  EXPECT_EQ(error_of(both).code(), ErrorCode::template_execution);
}

TEST(Explore, AnUnknownTemplateIsAssumedToChangeNoValue) {
  for (const auto& [call, function] : {std::pair{"include (print `t-` .Values.s) .", "include"},
                                       {"tpl (print `{{ ` .Values.s ` }}`) .", "tpl"},
                                       {"tpl (b64dec .Values.s) .", "tpl"}}) {
    const auto found = explore_text(concat("{{ $_ := ", call, " }}\n", config_map_head));
    EXPECT_EQ(found.assumptions.back().text,
              concat("the unknown template that `", function,
                     "` runs in demo/templates/a.yaml changes no value, as `set` or `merge` would"));
    EXPECT_EQ(found.assumptions.back().sources, (std::vector<Source>{{Source::Kind::input, "s"}}));
  }
}

TEST(Explore, AWriteThroughALongChainOfUnknownsEndsInAnAssumption) {
  const auto last_assumption = [](int links) {
    return explore_text(concat("{{ $all := append .Values.list dict }}{{ range until ", links,
                               " }}{{ $all = rest $all }}{{ end }}{{ $_ := set (last $all) `a` 1 }}\n",
                               config_map_head))
        .assumptions.back()
        .text;
  };
  constexpr std::string_view claim = "`set` on an unknown map in demo/templates/a.yaml changes no map";
  EXPECT_FALSE(last_assumption(10).starts_with(claim));
  EXPECT_TRUE(last_assumption(100).starts_with(claim));
}

TEST(Explore, WritesReachLaterFiles) {
  const auto found =
      explore_chart({{"values.yaml", "shared: {x: 1, z: 1}"},
                     {"templates/z.yaml", "{{ if .Values.b }}{{ $_ := set .Values.shared `x` 2 }}{{ end }}"},
                     {"templates/a.yaml", concat(config_map_head, "data: {{ toJson .Values.shared }}")}},
                    unknown_values());
  EXPECT_EQ(briefly(found.objects.at(0).value["data"]), "map[x:? z:1]");
}

TEST(Explore, ASubchartWithAnUnknownConditionIsConditional) {
  const auto found = explore_chart(
      {{"Chart.yaml",
        "{apiVersion: v2, name: demo, version: 1.0.0, dependencies: [{name: db, version: 1.0.0, condition: b}]}"},
       {"templates/a.yaml", std::string(config_map_head)},
       {"charts/db/Chart.yaml", "{apiVersion: v2, name: db, version: 1.0.0}"},
       {"charts/db/templates/a.yaml", "apiVersion: v1\nkind: Service\nmetadata: {name: db}"}},
      unknown_values());
  EXPECT_EQ(objects_of(found), "one, db if");
  EXPECT_EQ(found.objects.at(1).decided_by, (std::vector<Source>{{Source::Kind::input, "b"}}));
}

TEST(Explore, PastTheBudgetItWidensTheDeepestAndSaysSo) {
  const Budget budget({.branch_runs = 5});
  const auto found = explore_text(concat(config_map_head,
                                         "data:\n  deep:\n    known: 1\n  {{- range until 30 }}{{ if hasSuffix (print "
                                         ".) $.Values.s }}\n    k{{ . }}: 1{{ end }}{{ end }}\n",
                                         "  {{- if .Values.b }}\n  shallow: 1\n  {{- end }}\n  plain: 1"));
  EXPECT_EQ(briefly(found.objects.at(0).value["data"]), "map[deep:? plain:1 shallow:?]");
  ASSERT_EQ(found.warnings.size(), 1);
  EXPECT_TRUE(contains(found.warnings[0].message, "branch_runs"));
}

TEST(Explore, ADrawAfterAnUnknownNumberOfOthersIsNotReplayed) {
  const auto inputs =
      inputs_for({{"templates/a.yaml", concat(config_map_head,
                                              "data:\n  first: {{ randAlpha 8 }}\n  {{- if .Values.b }}{{ $_ := "
                                              "randAlpha 8 }}{{ end }}\n  last: {{ randAlpha 8 }}")}},
                 unknown_values());
  auto known = inputs;
  known.values = Value::of_map({{"b", true}});
  render::Draws first;
  explore::explore(known, first);
  render::Draws again{.missing = render::Draws::Missing::leave_hole, .remembered = first.used};
  EXPECT_EQ(briefly(explore::explore(inputs, again).objects.at(0).value["data"]), "map[first:* last:?]");
}

}  // namespace
}  // namespace chartplan::testing
