// The first screen has at most 40 lines, but every code among the blockers and risks gets one even beyond that. Notices
// that differ only in their subject make one line. What has no room is counted, and follows under `More risks` and the
// like. An image is a string under the key `image`, in a hook too if that runs.
#include "tests/report/plans.h"

namespace chartplan::testing {
namespace {

plan::DraftChange with_image(std::string_view name, std::string_view before, std::string_view after) {
  const auto object = [&](std::string_view image) {
    if (image.empty()) return Value();
    return object_of(deployment,
                     concat("metadata: {name: ", name, "}, ", in_container(concat("image: '", image, "'"))));
  };
  return reported_change(object(before), object(after));
}

Notice notice_about(const plan::DraftChange& change, NoticeCode code, std::string_view rest) {
  return {code, concat(describe(change.identity), ' ', rest), describe(change.identity)};
}

TEST(FirstScreen, HasTheVerdictRisksValuesImagesAndObjects) {
  const std::string digest = "@sha256:" + std::string(64, 'a');
  plan::Draft plan =
      plan_with({with_image("a", "r:5000/web:1", "r:5000/web:2"), with_image("b", "r:5000/web:1", "r:5000/web:2"),
                 with_image("c", "old/db:1", "new/db:1" + digest), with_image("d", "", "cache:7"),
                 with_image("e", "proxy:1", ""), with_image("f", "", "r:5000/web:2")});
  plan.release.name = "demo";
  plan.helm_version = "4.2.0";
  plan.chart = {.name = "web", .version = "2.0.0", .deployed_version = "1.0.0"};
  plan.values = manifest::diff(
      Value::of_map({{"key", Value("a").with_sensitive()}, {"old", true}, {"tag", "v1"}}),
      Value::of_map({{"key", Value("b").with_sensitive()}, {"new", Value::of_list({"x"})}, {"tag", "v2"}}));
  plan.risks = {notice_about(plan.changes[2], NoticeCode::exposed, "opens a port."),
                notice_about(plan.changes[0], NoticeCode::restart, "restarts."),
                notice_about(plan.changes[1], NoticeCode::restart, "restarts.")};
  plan.warnings = {{NoticeCode::render, "It is old."},
                   {NoticeCode::render, "It is old."},
                   {NoticeCode::render, "In a.yaml, 1e+06.", "a.yaml"},
                   {NoticeCode::render, "In b.yaml, 1e+06.", "b.yaml"}};
  const std::string summary = text_of(plan, report::Detail::summary);
  EXPECT_EQ(summary, R"(Release apps/demo will be upgraded
chart web 1.0.0 -> 2.0.0; planned offline as Helm 4.2.0
Plan: 2 to create, 3 to update, 1 to delete. 3 risks.

Risks
  ! exposed: Deployment apps/c opens a port.
  ! restart: Each of these 2 restarts: Deployment a, b.

Values
  ~ key: (sensitive) (the hidden value changes)
  + new: [x]
  - old: true
  ~ tag: v1 -> v2

Images
  ~ r:5000/web 1 -> 2
  ~ old/db:1 -> new/db:1@sha256:aaaaaaaaaaaa…
  + cache:7
  - proxy:1

Objects
  - 1 to delete: Deployment e
  + 2 to create: Deployment d, f
  ~ 3 to update: Deployment a, b, c

Warnings
  * It is old. (2 times)
  * In a.yaml, 1e+06. The same goes for all of these: a.yaml, b.yaml.

This is the summary. To add the changes, pass --detail normal.
)");
  EXPECT_TRUE(text_of(plan).starts_with(summary.substr(0, summary.find("This is the summary"))));
  EXPECT_SAYS(text_of(plan, report::Detail::full), "restart: Deployment apps/b restarts.");
}

TEST(FirstScreen, LeavesOutAnImageThatARuleIgnores) {
  for (const plan::Action action : {plan::Action::none, plan::Action::update}) {
    plan::DraftChange change = with_image("a", "web:1", "web:2");
    change.fields.clear();
    change.action = action;
    EXPECT_OMITS(text_of(plan_with({change})), "Images");
  }
}

TEST(FirstScreen, FitsFortyLinesWithEveryKindOfRiskAndLeavesTheRestToTheDetails) {
  plan::Draft plan = plan_with({});
  plan.release.name = "demo";
  const std::string padding = series_of(40, [](int) { return " word"; });
  for (int number = 0; number < 120; ++number) {
    const std::string mark = concat('<', number, '>');
    const auto code = static_cast<NoticeCode>(static_cast<int>(NoticeCode::volume_deleted) + number / 10);
    plan.changes.push_back(with_image(concat("web-", number), "web:0", concat("web:", mark)));
    plan.risks.push_back(notice_about(plan.changes.back(), code, concat("risk", mark, padding)));
    plan.warnings.push_back({NoticeCode::render, "warning" + mark});
    plan.blockers.push_back({NoticeCode::write_refused, "blocker" + mark});
    plan.values.push_back({.edit = manifest::Edit::add, .path = {{.key = "k"}}, .after = "value" + mark});
  }
  const std::string summary = text_of(plan, report::Detail::summary);
  EXPECT_LE(count_in(summary, "\n"), 40);
  const std::string report = text_of(plan);
  for (std::size_t number = 0; number < 120; ++number) {
    EXPECT_SAYS(summary, concat("! ", name_of(plan.risks[number].code), ": "));
    for (const std::string_view kind : {"risk", "warning", "blocker", "value", "web 0 -> "}) {
      EXPECT_TRUE(contains(report, concat(kind, '<', number, '>'))) << kind << number;
    }
  }
  EXPECT_SAYS(summary, "volume_deleted: 10 objects: Deployment web-0, web-1");
  EXPECT_SAYS(summary, " more)\n");
}

}  // namespace
}  // namespace chartplan::testing
