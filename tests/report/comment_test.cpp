// Reports of many plans, and fitting a report into one comment.
//
// Markdown keeps, in this order and across all plans: verdicts, blockers, risks, the rest of each first screen,
// deletions and objects with risks, updates, new objects, version labels and hooks, and CRDs that Helm will not apply.
// Within one of those, every heading goes in before any body, and the shortest bodies first. A title tells apart plans
// of one release: `show` uses the names of the files, and Python the keys of a mapping.
#include "tests/report/plans.h"

namespace chartplan::testing {
namespace {

constexpr std::size_t comment_limit = 65'536;

// A script is never folded.
plan::DraftChange new_script(std::string_view name, int lines) {
  return reported_change(
      {}, config_map_with(name, "run.sh", series_of(lines, [&](int n) { return concat("echo ", name, n, '\n'); })));
}

report::TitledPlan release_named(std::string name, std::vector<plan::DraftChange> changes, Notices risks = {},
                                 Notices blockers = {}) {
  plan::Draft draft = plan_with(std::move(changes));
  draft.release.name = std::move(name);
  draft.helm_version = "4.2.0";
  if (draft.changes.empty()) draft.release.operation = plan::Operation::none;
  draft.risks = std::move(risks);
  draft.blockers = std::move(blockers);
  return {redact(draft)};
}

void expect_fits(const std::string& markdown) {
  EXPECT_LT(markdown.size(), comment_limit);
  EXPECT_TRUE(contains(markdown, "left out to fit a comment"));
  EXPECT_EQ(count_in(markdown, "<details"), count_in(markdown, "</details>"));
  EXPECT_EQ(count_in(markdown, "<table"), count_in(markdown, "</table>"));
  EXPECT_EQ(count_in(markdown, "```diff"), count_in(markdown, "```\n"));
}

TEST(MarkdownReport, LeavesOutTheLongestBodiesToFitAComment) {
  const plan::Draft plan = plan_with({new_script("long", 7'000), new_script("short", 2)});
  const std::string markdown = markdown_of(plan);
  expect_fits(markdown);
  EXPECT_SAYS(markdown, "will be created (7002 lines left out)");
  EXPECT_SAYS(markdown, "echo short1");
  EXPECT_SAYS(markdown, "1 in part and 0 in whole");
  EXPECT_TRUE(contains(report::markdown_report(redact(plan), {report::Detail::full}), "echo long6999"));
}

TEST(MarkdownReport, KeepsADeletionBeforeThousandsOfNewObjects) {
  plan::Draft plan = plan_with(std::vector(2'000, new_script("short", 2)));
  plan.changes.push_back(reported_change(config_map_with("precious", "k", "v"), {}));
  const std::string markdown = markdown_of(plan);
  expect_fits(markdown);
  EXPECT_TRUE(contains(markdown, "<code>- ConfigMap apps/precious</code> will be deleted"));
}

TEST(MarkdownReport, FitsEvenIfTheBlockersAloneWouldNot) {
  plan::Draft plan = plan_with({});
  plan.release.name = std::string(comment_limit, 'n');
  for (int n = 0; n < 500; ++n)
    plan.blockers.push_back({NoticeCode::write_refused, concat(n, std::string(1'000, '`'))});
  const std::string markdown = markdown_of(plan);
  EXPECT_LT(markdown.size(), comment_limit);
  EXPECT_TRUE(contains(markdown, "` is blocked"));
}

TEST(ManyPlans, StartWithALineForEachTheGravestFirst) {
  std::vector<report::TitledPlan> plans = {
      release_named("calm", {}), release_named("web", {new_script("a", 2)}),
      release_named("db", {new_script("a", 2)}, {{NoticeCode::exposed, "It opens."}}),
      release_named("db", {new_script("a", 2)}, {}, {{NoticeCode::write_refused, "No."}})};
  plans[3].title = "staging";
  const std::string report = report::text_report(plans);
  EXPECT_EQ(report.substr(0, report.find("\n====")),
            R"(4 plans: 3 with changes, 1 without changes, 1 blocked, 1 with risks.
  ! apps/db (staging) is blocked  # +1 ~0 -0
  ~ apps/db           will be upgraded  # +1 ~0 -0; risks: exposed
  ~ apps/web          will be upgraded  # +1 ~0 -0
    apps/calm         needs no change
)");
  EXPECT_SAYS(report, "Release apps/db (staging) is blocked");
  EXPECT_SAYS(report, report::text_report(plans[1].plan));
  EXPECT_OMITS(report, "Release apps/calm");
  EXPECT_EQ(report::text_report(std::span(plans).first(0)), "0 plans.\n");
}

TEST(ManyPlans, FitOneCommentWithEveryRowBlockerAndRiskBeforeAnyBody) {
  std::vector<report::TitledPlan> plans;
  for (int n = 0; n < 60; ++n) {
    plans.push_back(release_named(concat("web-", n), {new_script("body", 300)},
                                  {{NoticeCode::exposed, concat("Port ", n, " opens.")}}));
  }
  plans.push_back(
      release_named("last", {new_script("body", 300)}, {}, {{NoticeCode::write_refused, "A webhook says no."}}));
  const std::string markdown = report::markdown_report(plans);
  expect_fits(markdown);
  EXPECT_EQ(count_in(markdown, "<tr><td>"), 61);
  EXPECT_EQ(count_in(markdown, " opens."), 60);
  EXPECT_EQ(count_in(markdown, "<code>+ ConfigMap apps/body</code>"), 61);
  EXPECT_LT(markdown.find("A webhook says no."), markdown.find("Port 0 opens."));
}

TEST(ManyPlans, FitOneCommentHoweverManyTheyAre) {
  std::vector<report::TitledPlan> plans(2'000, release_named("calm", {}));
  plans.push_back(release_named("risky", {new_script("a", 2)}, {{NoticeCode::exposed, "It opens."}}));
  const std::string markdown = report::markdown_report(plans);
  expect_fits(markdown);
  EXPECT_TRUE(markdown.starts_with("### 2001 plans: 1 with changes, 2000 without changes, 1 with risks."));
  EXPECT_TRUE(contains(markdown, "It opens."));
  EXPECT_TRUE(contains(markdown, "echo a1"));
}

}  // namespace
}  // namespace chartplan::testing
