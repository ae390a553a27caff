#include "core/report/report.h"

#include <gtest/gtest.h>

#include "tests/report/plans.h"

namespace chartplan::testing {
namespace {

using plan::Action;

std::string body_in_report(const Value& before, const Value& after) {
  return bodies_in(text_of(plan_with({reported_change(before, after)}), report::Detail::full));
}

TEST(FullReport, ShowsANewObjectInFullWithItsHolesAndSecretsLabelled) {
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

TEST(FullReport, ShowsChangedFieldsUnderTheirParentsAndBesideTheirNeighbours) {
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

TEST(FullReport, ShowsTextLineByLineAndASecretInItAsOneSpan) {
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

TEST(FullReport, SaysWhenOnlyTheFinalLineBreakChanges) {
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

TEST(TextReport, KeepsDriftApartFromIntendedChangeAfterTheFirstScreen) {
  EXPECT_EQ(text_of(plan_of_everything()), R"(Release apps/demo will be upgraded
chart demo 1.0.0 -> 1.1.0; revision 3 is deployed; planned against the cluster as Helm 4.2.0
Plan: 1 to create, 1 to update, 1 that may be replaced, 1 that may be deleted, 0 to delete, 1 left behind, 1 hook to run. 2 objects have drifted.

Objects
  ! 1 in conflict with another manager: Deployment x
  ! 1 left behind: Secret x
  ~ 2 drifted: Deployment x, Service x
  + 1 to create: Service x
  ~ 2 that may be replaced or deleted: Widget (known after apply), ConfigMap x
  ~ 1 to update: Deployment x

Warnings
  * lookup_offline: The chart calls lookup.

Conflicts: Helm needs --force-conflicts, which chartplan apply passes

  ! Deployment apps/x has fields that another manager owns  # demo/templates/web.yaml
      ! spec.replicas  # owned by kubectl

Drift: changes made outside Helm

  ~ Deployment apps/x was changed in the cluster  # demo/templates/web.yaml
      ~ spec.replicas: 1 -> 5  # the apply overwrites this

  - Service apps/x is missing from the cluster

Changes

  ~ Deployment apps/x will be updated, but an immutable field changes  # demo/templates/web.yaml
      ~ spec.selector.matchLabels.app: a -> b  # immutable: the API server refuses this change

  ! Secret apps/x will be left behind: it leaves the release and stays in the cluster

  - ConfigMap apps/x may be deleted
        # whether the chart renders it depends on cache.enabled

  ~ Widget apps/(known after apply) may be replaced: its identity is not known yet
  + Service apps/x will be created again

Hooks

    Job apps/x will run  # pre-upgrade, weight 5

Generated values

  ! genCA will be regenerated, and the old value lost
        Secret apps/tls /data/ca.crt

Assumptions
  * n is not empty.

Custom resource definitions that Helm will not apply

  ! CustomResourceDefinition widgets.example.com differs in crds/

Plan: 1 to create, 1 to update, 1 that may be replaced, 1 that may be deleted, 0 to delete, 1 left behind, 1 hook to run. 2 objects have drifted.
)");
}

TEST(TextReport, SaysWhenAPlanIsEmptyIncompleteOrBlocked) {
  EXPECT_EQ(text_of(plan::Draft{}), "No changes.\n");
  plan::Draft plan = plan_with({});
  plan.complete = false;
  plan.blockers = {{NoticeCode::pending_revision, "Revision 2 is pending-upgrade."}};
  EXPECT_EQ(
      text_of(plan),
      "Plan: 0 to create, 0 to update, 0 to delete. The plan is incomplete: objects may appear that are not listed. "
      "It is blocked, and cannot be applied.\n\nBlocked\n  ! pending_revision: Revision 2 is pending-upgrade.\n");
}

TEST(TextReport, ColourAddsNothingButColour) {
  std::string coloured = report::text_report(redact(plan_of_everything()), {.colour = true});
  EXPECT_TRUE(contains(coloured, "\x1b[33m      ~ spec.replicas: 1 -> 5\x1b[0m"));
  for (std::size_t at = 0; (at = coloured.find('\x1b')) != std::string::npos;) {
    coloured.erase(at, coloured.find('m', at) + 1 - at);
  }
  EXPECT_EQ(coloured, text_of(plan_of_everything()));
}

// A plan with this text in every place that a chart, values or a cluster can reach.
plan::Draft plan_full_of(const std::string& text) {
  const auto object = [&](std::string_view suffix) {
    const Value item = Value::of_map({{"name", text},
                                      {text, concat(text, suffix)},
                                      {"image", concat(text, suffix)},
                                      {"lines", concat(text, '\n', suffix)}});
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
  plan.risks = {{NoticeCode::exposed, text + " a", text}, {NoticeCode::exposed, text + "b a", text + 'b'}};
  plan.values = {{.path = {{.key = text}}, .before = text, .after = Value::of_list({text})}};
  plan.changes[1].fields.at(0).because = {{Source::Kind::input, text}};
  return plan;
}

std::vector<std::string> every_report_of(const plan::Draft& draft, const std::string& title) {
  const std::vector<report::TitledPlan> plans = {{redact(draft), title}};
  std::vector<std::string> reports;
  for (const report::Detail detail : {report::Detail::summary, report::Detail::normal, report::Detail::full}) {
    const auto add = [&](const auto& subject) {
      reports.push_back(report::text_report(subject, {detail}));
      reports.push_back(report::markdown_report(subject, {detail}));
      reports.push_back(report::html_report(subject, {detail}));
    };
    add(plans[0].plan);
    add(plans);
  }
  return reports;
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
    for (const std::string& report : every_report_of(plan, concat("é", raw, "z"))) {
      EXPECT_FALSE(contains(report, raw)) << escape;
      EXPECT_TRUE(contains(report, concat("é", escape, "z"))) << escape;
    }
  }
}

TEST(HtmlReport, KeepsForeignTextAsText) {
  const std::string text = "<img src=x>&";
  const std::vector<report::TitledPlan> plans = {{redact(plan_full_of(text)), text}};
  for (const std::string& html : {html_of(plan_full_of(text)), report::html_report(plans[0].plan, {.page = true}),
                                  report::html_report(plans, {.page = true})}) {
    EXPECT_FALSE(contains(html, "<img"));
    EXPECT_TRUE(contains(html, "&lt;img src=x&gt;&amp;"));
  }
}

TEST(MarkdownReport, KeepsForeignTextInsideCode) {
  plan::Draft plan =
      plan_with({reported_change(object_of(config_map_type, "data: {a: b}, metadata: {name: <b>}"),
                                 object_of(config_map_type, "data: {a: 'x ``` y'}, metadata: {name: <b>}"))});
  plan.release.name = "`@all";
  plan.helm_version = "4.2.0";
  plan.warnings = {{NoticeCode::render, "[a](b)\n# c"}};
  EXPECT_EQ(markdown_of(plan), R"(### `` Release apps/`@all `` will be upgraded

`planned offline as Helm 4.2.0`

**Plan: 0 to create, 1 to update, 0 to delete.**

#### Objects

- **1 to update**: `ConfigMap <b>`

#### Warnings

- `[a](b)\n# c`

#### Changes

<details open><summary><code>~ ConfigMap apps/&lt;b&gt;</code> will be updated</summary>

````diff
! data.a: b -> x ``` y
````

</details>
)");
}

TEST(HtmlReport, HasAnIndexOfClosedSectionsAfterTheSummary) {
  const std::string page = report::html_report(redact(plan_of_everything()), {.page = true});
  EXPECT_TRUE(page.starts_with("<!doctype html>"));
  EXPECT_TRUE(html_of(plan_of_everything()).starts_with("<div"));
  EXPECT_LT(page.find("1 to create"), page.find("<nav>"));
  EXPECT_EQ(count_in(page, "<details class=\"section\">"), 7);
  const std::vector<std::string_view> links = split(page, "href=\"#");
  EXPECT_EQ(links.size() - 1, 7 + 11);  // sections and entries
  for (const std::string_view link : std::span(links).subspan(1)) {
    EXPECT_EQ(count_in(page, concat("id=\"", link.substr(0, link.find('"')), '"')), 1);
  }
}

}  // namespace
}  // namespace chartplan::testing
