// Deterministic, Convergent and Loud, over random histories of a release. --gtest_random_seed=N gives other ones.
//
// Inputs are the same despite the order of values, comments and restated defaults, and despite the resourceVersion and
// managedFields of what was looked up. Repairing drift installs the stored manifest again, unless a value is to be
// refreshed or read back.
//
// A release of plain Helm is unchanged if the root chart and the values equal those in its record, and its subcharts
// can have rendered the stored objects. The same is asked of all its templates if the chart looks up an object outside
// the release, or if the values hold a number of a million or more, whose type the record does not keep. Values that
// are carried over from such a release are all sensitive.
#include <array>
#include <thread>

#include "core/planner/planner.h"
#include "tests/fixture/release_fixture.h"
#include "tests/fixture/sample_charts.h"
#include "tests/support/dice.h"

namespace chartplan::testing {
namespace {

constexpr int histories = 6;
constexpr int steps_per_history = 8;

// Each gives other text on a second render, or reads an input.
constexpr std::array<std::string_view, 11> restless_expressions{
    "randAlphaNum 12",
    "uuidv4",
    "now | date \"05.000000000\"",
    "randInt 0 1000000",
    ".Release.Revision",
    ".Release.IsUpgrade",
    ".Values.x",
    ".Values.apiKey | toString | upper",
    "dig \"data\" \"k0\" (randAlpha 8) (lookup \"v1\" \"ConfigMap\" \"apps\" \"a\")",
    "len (lookup \"v1\" \"ConfigMap\" \"apps\" \"other\")",
    "len .Capabilities.APIVersions",
};

// Does to a release, at random, what its users and its cluster would.
class History : public ReleaseFixture {
 public:
  explicit History(Dice& dice) : dice_(dice) {
    files["templates/deployment.yaml"] = deployment_template;
    files["templates/hook.yaml"] = hook_template;
    options.inputs.helm = &helm_version(dice.pick(std::array{3, 4}));
    rewrite_chart();
  }

  void step() {
    const std::string word = concat("w", dice_.below(3));
    switch (dice_.below(8)) {
      case 0: rewrite_chart(); break;
      case 1: set("x", word); break;
      case 2: set_secret("apiKey", word); break;
      case 3: set("hookName", dice_.pick({"job", "job-{{ randNumeric 6 }}", "job-{{ .Release.Revision }}"})); break;
      case 4: cluster.objects.erase(std::string(dice_.pick({"Secret/web", "ConfigMap/a"}))); break;
      case 5: cluster.put(config_map("other", concat("x: ", word))); break;
      case 6: cluster.serve(concat(word, ".example.com/v1"), "Gadget"); break;
      default: apply_with_plain_helm();
    }
  }

 private:
  void rewrite_chart() {
    files["templates/secret.yaml"] = dice_.pick({api_key_template, password_template, certificate_template});
    std::string data;
    for (int key = 0; key < 3; ++key) append(data, 'k', key, ": \"v{{ ", dice_.pick(restless_expressions), " }}\"\n  ");
    files["templates/a.yaml"] = config_map("a", data);
  }

  Dice& dice_;
};

template <typename Check>
void after_each_step(Check check) {
  Dice dice;
  for (int round = 0; round < histories; ++round) {
    History history(dice);
    for (int step = 0; step < steps_per_history && !::testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(concat("history ", round, ", step ", step, ":\n", history.files["templates/a.yaml"]));
      history.step();
      check(history, dice);
    }
  }
}

TEST(Deterministic, TheSameRequestGivesTheSameBytesOnAnyThread) {
  after_each_step([](History& history, Dice& dice) {
    if (dice.one_in(2)) history.apply();
    const chart::ValueSources known = history.values;
    if (dice.one_in(2)) history.set_unknown("x");
    const std::string here = all_output(planner::make_plan(history.request()));
    std::string elsewhere;
    std::thread([&] { elsewhere = all_output(planner::make_plan(history.request())); }).join();
    EXPECT_EQ(here, elsewhere);
    history.values = known;
  });
}

TEST(Convergent, ThePlanAfterAnApplyIsEmpty) {
  after_each_step([](History& history, Dice& dice) {
    if (dice.one_in(4)) history.apply(history.planned(), release::Status::failed);
    history.apply();
    EXPECT_EQ(outline(history.planned()), "none");
  });
}

TEST(Convergent, ThePlanAgainstTheStateThatResolveGaveIsEmpty) {
  after_each_step([](History& history, Dice&) {
    if (std::holds_alternative<planner::LiveCluster>(history.options.against))
      history.options.against = planner::Offline{};
    history.apply();
    EXPECT_EQ(outline(history.planned()), "none");
  });
}

TEST(Loud, WhicheverReadOfTheClusterFailsThePlanFails) {
  after_each_step([](History& history, Dice& dice) {
    if (dice.one_in(2)) history.apply();
    const planner::Request request = history.request();
    std::size_t reads = 0;
    history.cluster.before_read = [&] { ++reads; };
    planner::make_plan(request);

    const ErrorCode fault = dice.pick(std::array{ErrorCode::unreachable, ErrorCode::forbidden, ErrorCode::bad_reply});
    for (int attempt = 0; attempt < 4; ++attempt) {
      history.cluster.before_read = [fault, left = dice.below(reads)]() mutable {
        if (left-- == 0) throw Error(fault, "no answer");
      };
      EXPECT_EQ(name_of(error_of([&] { planner::make_plan(request); }).code()), name_of(fault));
    }
    history.cluster.before_read = [] {};
  });
}

TEST(Loud, ALookupThatFailsOnOneSideOfABranchIsNoAssumption) {
  ReleaseFixture release;
  release.files["templates/a.yaml"] =
      config_map("a", R"(x: "{{ if .Values.on }}{{ tpl "{{ lookup `v1` `Secret` `apps` `other` }}" . }}{{ end }}")");
  release.set_unknown("on", UnknownType::boolean);
  const planner::Request request = release.request();
  int reads = 0;
  release.cluster.before_read = [&] { ++reads; };
  planner::make_plan(request);
  for (int failing = 0; failing < reads; ++failing) {
    release.cluster.before_read = [left = failing]() mutable {
      if (left-- == 0) throw Error(ErrorCode::forbidden, "no");
    };
    EXPECT_EQ(name_of(error_of([&] { planner::make_plan(request); }).code()), "forbidden") << failing;
  }
}

TEST(Loud, ADamagedRecordIsAnErrorAndNeverAFreshInstall) {
  const std::function<void(release::Record&)> damages[] = {
      [](auto& record) { record.manifest += "---\nkey: [hunter2"; },
      [](auto& record) { record.manifest += "---\nhunter2"; },
      [](auto& record) { record.chart.files.at(0).data = R"({"draws": hunter2})"; },
      [](auto& record) { record.chart.files.at(0).data = R"({"format_version": "1.0", "draws": "hunter2"})"; },
      [](auto& record) { record.chart.files.at(0).data = R"({"format_version": "2.0"})"; },
  };
  for (const auto& damage : damages) {
    ReleaseFixture release;
    release.files["templates/secret.yaml"] = password_template;
    release.apply();
    damage(release.cluster.records.back());
    const Error error = error_of([&] { release.planned(); });
    EXPECT_EQ(error.code(), ErrorCode::release) << error.what();
    EXPECT_LACKS(error.what(), "hunter2");
  }
}

TEST(Loud, ARequestThatLacksWhatItNeedsIsRefused) {
  ReleaseFixture release;
  release.options = {.old_values = planner::OldValues::reuse};
  EXPECT_HAS(error_of([&] { release.planned(); }).message(), "reusing values needs a cluster");
  release.options = {.uninstall = true};
  EXPECT_HAS(error_of([&] { release.planned(); }).message(), "a plan to uninstall needs a cluster");
  release.options = {};
  release.apply();
  planner::Request other = release.request();
  other.inputs.release.name = "other";
  EXPECT_HAS(error_of([&] { planner::make_plan(other); }).message(), "that of release apps/web, not apps/other");
}

}  // namespace
}  // namespace chartplan::testing
