#include "core/report/report.h"

#include <gtest/gtest.h>

#include "core/plan/plan.h"
#include "tests/manifest/marked_yaml.h"

namespace chartplan::testing {
namespace {

using plan::Action;

std::string text_of(const plan::Draft& draft, bool colour = false) {
  return report::text_report(redact(draft), colour);
}
std::string markdown_of(const plan::Draft& draft) { return report::markdown_report(redact(draft)); }
std::string html_of(const plan::Draft& draft) { return report::html_report(redact(draft)); }

plan::DraftChange reported_change(const Value& before, const Value& after) {
  plan::DraftChange change{
      .identity = manifest::identity_of(after.is_nil() ? before : after), .before = before, .after = after};
  change.action = before.is_nil() ? Action::create : (after.is_nil() ? Action::remove : Action::update);
  if (change.action == Action::update) change.fields = manifest::diff(before, after);
  return change;
}

plan::Draft plan_with(std::vector<plan::DraftChange> changes) {
  return {.release = {.operation = plan::Operation::upgrade}, .changes = std::move(changes)};
}

// The lines under the heading of a single change, less their margin.
std::string body_in_report(const Value& before, const Value& after) {
  const std::string report = text_of(plan_with({reported_change(before, after)}));
  std::string body;
  for (const std::string_view line : split(report, "\n")) {
    if (line.starts_with("      ")) append(body, '\n', line.substr(6));
  }
  return body;
}

TEST(TextReport, ShowsANewObjectInFullWithItsHolesAndSecretsLabelled) {
  const Value object =
      object_of(widget_type, R"(spec: {items: [{b: [[1.5], []], name: 'true'}], url: 'db://u:<<pw>>@%%host%%',
      key: '%%key%%', pin: '<<pw>>', file: "a\npassword=<<p\nw>>\n", label: (sensitive), size: 1000000})");
  EXPECT_EQ(body_in_report({}, object), R"text(
+ apiVersion: example.com/v1
+ kind: Widget
+ metadata:
+   name: x
+   namespace: apps
+ spec:
+   file: |
+     a
+     password=(sensitive)
+   items:
+     - name: "true"
+       b:
+         - - 1.5
+         - []
+   key: (known after apply)  # from key
+   label: "(sensitive)"
+   pin: (sensitive)
+   size: 1000000
+   url: db://u:(sensitive)@(known after apply)  # from host)text");
}

TEST(TextReport, ShowsChangedFieldsUnderTheirParentsAndBesideTheirNeighbours) {
  const Value before = object_of(
      deployment,
      in_container("args: [a, b, c, d], env: [{name: A}, {name: B, value: '<<p>>'}], image: 'web:1', tty: true"));
  const Value after = object_of(
      deployment,
      in_container("args: [a, b, x, c, d], env: [{name: B, value: '<<q>>'}], image: 'web:%%tag%%', tty: true"));
  EXPECT_EQ(body_in_report(before, after), R"(
  spec:
    template:
      spec:
        containers:
          - name: c
            args:
              - b
+             - x
              - c
            env:
-             - name: A
              - name: B
~               value: (sensitive)  # the hidden value changes
~           image: web:1 -> web:(known after apply)  # from tag)");
}

TEST(TextReport, ShowsTextLineByLineAndASecretInItAsOneSpan) {
  const auto file = [](std::string_view password, std::string_view last) {
    return object_of(config_map_type, concat(R"(data: {f: "1\n2\n3\n4\npw=<<)", password, R"(>>\n)", last, R"(\n"})"));
  };
  EXPECT_EQ(body_in_report(file("p", "old"), file("q\\nr", "new")), R"(
  data:
~   f: |  # a hidden part changes too
      # 2 unchanged lines
      3
      4
      pw=(sensitive)
-     old
+     new)");
  EXPECT_EQ(body_in_report(file("p", "same"), file("q\\nr", "same")), R"(
  data:
~   f: |  # a hidden part changes
~     pw=(sensitive))");
}

TEST(TextReport, SaysWhenOnlyTheFinalLineBreakChanges) {
  EXPECT_EQ(
      body_in_report(object_of(config_map_type, "data: {f: a}"), object_of(config_map_type, R"(data: {f: "a\n"})")), R"(
  data:
~   f: |  # gains a final line break
      a)");
}

plan::Draft plan_of_everything() {
  const auto replicas = [](int count, std::string_view app) {
    return object_of(deployment, concat("spec: {replicas: ", count, ", selector: {matchLabels: {app: ", app, "}}}"));
  };
  plan::DraftChange updated = reported_change(replicas(1, "a"), replicas(1, "b"));
  updated.source = "demo/templates/web.yaml";
  updated.drift = manifest::find_drift(updated.before, updated.after, replicas(5, "a"), {});
  updated.conflicts = {{updated.drift.at(0).field.path, "kubectl"}};
  updated.fields.at(0).immutable = true;
  plan::DraftChange missing = reported_change(object_of(service, ""), object_of(service, ""));
  missing.action = Action::create;
  missing.live = plan::Presence::absent;
  plan::DraftChange kept = reported_change(object_of(secret, ""), {});
  kept.action = Action::none;
  kept.left_behind = true;
  plan::DraftChange maybe = reported_change(object_of(config_map_type, ""), {});
  maybe.conditional = true;
  maybe.decided_by = {{Source::Kind::input, "cache.enabled"}};
  const plan::DraftChange renamed{
      .identity = manifest::identity_of(object_of(widget_type, "metadata: {name: '%%n%%'}")),
      .action = Action::replace};

  plan::Draft plan = plan_with({updated, missing, renamed, kept, maybe});
  plan.basis = plan::Basis::cluster;
  plan.helm_version = "4.2.0";
  plan.release = {"demo", "apps", plan::Operation::upgrade, 3, release::Status::deployed};
  plan.chart = {.name = "demo", .version = "1.1.0", .deployed_version = "1.0.0"};
  plan.hooks = {{{.identity = manifest::identity_of(object_of("batch/v1 Job", ""))}, {"pre-upgrade"}, 5, true}};
  plan.crds = {{{.identity = {"", "CustomResourceDefinition", "", "widgets.example.com"}, .action = Action::update}}};
  plan.generated = {{"genCA", plan::Generated::Fate::regenerate, {{"Secret", "apps", "tls", "/data/ca.crt"}}},
                    {"randAlpha", plan::Generated::Fate::keep}};
  plan.assumptions = {{"n is not empty."}};
  plan.warnings = {{NoticeCode::lookup_offline, "The chart calls lookup."}};
  return plan;
}

TEST(TextReport, KeepsDriftApartFromIntendedChangeAndEndsWithASummary) {
  EXPECT_EQ(text_of(plan_of_everything()), R"(Release apps/demo will be upgraded
chart demo 1.0.0 -> 1.1.0; revision 3 is deployed; planned against the cluster as Helm 4.2.0

Drift: changes made outside Helm

  ~ Deployment apps/x was changed in the cluster  # demo/templates/web.yaml
        spec:
      ~   replicas: 1 -> 5  # the apply overwrites this

  - Service apps/x is missing from the cluster

Custom resource definitions

  ! CustomResourceDefinition widgets.example.com differs in crds/, but Helm will not apply it

Changes

  ~ Deployment apps/x will be updated, but an immutable field changes  # demo/templates/web.yaml
        spec:
          selector:
            matchLabels:
      ~       app: a -> b  # immutable: the API server refuses this change

  + Service apps/x will be created again
  ~ Widget apps/(known after apply) may be replaced: its identity is not known yet
  ! Secret apps/x will be left behind: it leaves the release and stays in the cluster

  - ConfigMap apps/x may be deleted
        # whether the chart renders it depends on cache.enabled

Hooks

    Job apps/x will run  # pre-upgrade, weight 5

Generated values

  ! genCA will be regenerated, and the old value lost
        Secret apps/tls /data/ca.crt

Conflicts: the apply needs --force-conflicts

  ! Deployment apps/x has fields that another manager owns  # demo/templates/web.yaml
      ! spec.replicas  # owned by kubectl

Assumptions
  * n is not empty.

Warnings
  * The chart calls lookup.

Plan: 1 to create, 1 to update, 1 that may be replaced, 1 to delete, 1 left behind, 1 hook to run. 2 objects have drifted.
)");
}

TEST(TextReport, SaysWhenAPlanIsEmptyIncompleteOrBlocked) {
  EXPECT_EQ(text_of(plan::Draft{}), "No changes.\n");
  plan::Draft plan = plan_with({});
  plan.complete = false;
  plan.blockers = {{NoticeCode::pending_revision, "Revision 2 is pending-upgrade."}};
  EXPECT_EQ(text_of(plan),
            "Blocked\n  * Revision 2 is pending-upgrade.\n\nPlan: 0 to create, 0 to update, 0 to delete. The plan is "
            "incomplete: objects may appear that are not listed. It is blocked, and cannot be applied.\n");
}

TEST(TextReport, ColourAddsNothingButColour) {
  std::string coloured = text_of(plan_of_everything(), true);
  EXPECT_TRUE(contains(coloured, "\x1b[33m      ~   replicas: 1 -> 5\x1b[0m"));
  for (std::size_t at = 0; (at = coloured.find('\x1b')) != std::string::npos;) {
    coloured.erase(at, coloured.find('m', at) + 1 - at);
  }
  EXPECT_EQ(coloured, text_of(plan_of_everything()));
}

// A plan with this text in every place that a chart, values or a cluster can reach.
plan::Draft plan_full_of(const std::string& text) {
  const auto object = [&](std::string_view suffix) {
    const Value item =
        Value::of_map({{"name", text}, {text, concat(text, suffix)}, {"lines", concat(text, '\n', suffix)}});
    return Value::of_map({{"kind", text},
                          {"metadata", Value::of_map({{"name", text}})},
                          {text, Value::of_list({item})},
                          {"hole", make_unknown({Source::Kind::input, text}, UnknownType::string)}});
  };
  plan::Draft plan = plan_with({reported_change({}, object("a")), reported_change(object("a"), object("b"))});
  plan.changes[1].source = text;
  plan.changes[1].conflicts = {{{{.key = text}}, text}};
  plan.release.name = plan.release.namespace_name = plan.chart.name = plan.chart.version = text;
  plan.hooks = {{{.source = text}, {text}, 0, true}};
  plan.generated = {{text, plan::Generated::Fate::create, {{text, text, text, text}}}};
  plan.assumptions = {{text}};
  plan.warnings = plan.blockers = {{NoticeCode::render, text}};
  return plan;
}

TEST(Reports, ShowControlCharactersAsEscapes) {
  const std::vector<std::pair<std::string, std::string_view>> cases = {{"\x1b", "\\x1b"},
                                                                       {"\r", "\\r"},
                                                                       {"\x7f", "\\x7f"},
                                                                       {"\xc2\x9b", "\\u009b"},
                                                                       {"\x9b", "\\x9b"},
                                                                       {"\xe2\x80\xa8", "\\u2028"},
                                                                       {concat("\xe2\x80", '\xae'), "\\u202e"},
                                                                       {"\xf3\xa0\x81\x81", "\\U000e0041"}};
  for (const auto& [raw, escape] : cases) {
    const plan::Draft plan = plan_full_of(concat("é", raw, "z"));
    for (const std::string& report : {text_of(plan), markdown_of(plan), html_of(plan)}) {
      EXPECT_FALSE(contains(report, raw)) << escape;
      EXPECT_TRUE(contains(report, concat("é", escape, "z"))) << escape;
    }
  }
}

TEST(HtmlReport, KeepsForeignTextAsText) {
  const std::string html = html_of(plan_full_of("<img src=x>&"));
  EXPECT_FALSE(contains(html, "<img"));
  EXPECT_TRUE(contains(html, "&lt;img src=x&gt;&amp;"));
}

TEST(MarkdownReport, KeepsForeignTextInsideCode) {
  plan::Draft plan =
      plan_with({reported_change(object_of(config_map_type, "data: {a: b}, metadata: {name: <b>}"),
                                 object_of(config_map_type, "data: {a: 'x ``` y'}, metadata: {name: <b>}"))});
  plan.release.name = "`@all";
  plan.helm_version = "4.2.0";
  plan.warnings = {{NoticeCode::render, "[a](b)\n# c"}};
  EXPECT_EQ(markdown_of(plan), R"(### `` Release /`@all `` will be upgraded

`planned offline as Helm 4.2.0`

**Plan: 0 to create, 1 to update, 0 to delete.**

#### Changes

<details open><summary><code>~ ConfigMap apps/&lt;b&gt;</code> will be updated</summary>

````diff
  data:
!   a: b -> x ``` y
````

</details>

#### Warnings

- `[a](b)\n# c`
)");
}

TEST(MarkdownReport, LeavesOutTheLongestBodiesToFitAComment) {
  const auto with_data = [](const std::string& text) {
    return object_of(config_map_type, concat("data: {a: ", text, "}"));
  };
  const std::string markdown = markdown_of(
      plan_with({reported_change({}, with_data(std::string(70'000, 'x'))), reported_change({}, with_data("short"))}));
  EXPECT_LT(markdown.size(), 65'536);
  EXPECT_TRUE(contains(markdown, "will be created (7 lines left out)"));
  EXPECT_TRUE(contains(markdown, "a: short"));
  EXPECT_TRUE(contains(markdown, "left out to fit a comment"));
  EXPECT_LT(markdown_of(plan_with(std::vector(2'000, reported_change({}, with_data("short"))))).size(), 65'536);
}

}  // namespace
}  // namespace chartplan::testing
