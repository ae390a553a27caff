// What the types of a plan make impossible, and what a stored plan keeps of a string that is hidden in part.
#include <type_traits>

#include "core/planner/planner.h"
#include "core/report/report.h"
#include "core/value/text.h"
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

template <typename Planned>
concept CanBeStored = requires(Planned planned) { plan::write_plan(planned); };
template <typename Planned>
concept CanBeReported = requires(Planned planned) { report::text_report(planned); };

static_assert(CanBeStored<plan::Plan> && !CanBeStored<plan::Draft>);
static_assert(CanBeReported<plan::Plan> && !CanBeReported<plan::Draft>);
static_assert(!std::is_convertible_v<Value, Redacted> && !std::is_assignable_v<Redacted&, Value>);

class Redaction : public ::testing::Test, public ReleaseFixture {};

TEST_F(Redaction, LeavesNothingToReveal) {
  files["templates/a.yaml"] = config_map("a-{{ .Values.token }}", "url: db://u:{{ .Values.token }}@host");
  set_secret("token", "hunter2");
  const plan::Plan plan = planner::make_plan(request());
  EXPECT_LACKS(display(reveal(plan.changes.at(0).after)), "hunter2");
  EXPECT_LACKS(display(reveal(plan.changes.at(0).identity.name)), "hunter2");
  EXPECT_EQ(display(plan.changes.at(0).after["data"]["url"]), "db://u:(sensitive)@host");
}

TEST_F(Redaction, HidesAMapWithASecretKeyWhole) {
  const Value map = Value::of_map({{"hunter2", "public"}});
  map.map().mark_secret_keys();
  const Redacted redacted = redact(Value::of_map({{"data", map}}));
  EXPECT_EQ(display(reveal(redacted)), "map[data:]");
  EXPECT_TRUE(redacted.hidden_fields().at("/data").marks.secrets);
}

TEST_F(Redaction, AChartsOwnWordsAreNotTakenForAGap) {
  files["templates/a.yaml"] =
      config_map("a", "note: (sensitive) (known after apply) {{ .Values.token }}/{{ .Values.host }}");
  set_secret("token", "hunter2");
  set_unknown("host");
  const plan::Plan plan = planned();
  const Text note = shown_text(plan.changes.at(0).after["data"]["note"]);
  EXPECT_EQ(note.bytes, "(sensitive) (known after apply) /");
  EXPECT_EQ(note.gaps.size(), 2U);
  EXPECT_HAS(plan::write_plan(plan),
             R"(["(sensitive) (known after apply) ",{"hidden":"sensitive"},"/",{"hidden":"unknown"}])");
}

TEST_F(Redaction, AnApplyIsHeldToAChartsWordsThatReadLikeAGap) {
  files["templates/a.yaml"] = config_map("a", "note: x {{ .Values.state }} {{ .Values.host }}");
  set("state", "(known after apply)");
  set_unknown("host");
  const plan::Plan plan = planned();
  set("state", "other");
  set("host", "db");
  EXPECT_HAS(refusal_of(plan), "/data/note");
}

}  // namespace
}  // namespace chartplan::testing
