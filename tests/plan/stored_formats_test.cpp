// What released versions wrote must stay readable, and must go on meaning the same.
#include "core/base/file.h"
#include "core/manifest/content.h"
#include "core/release/frozen_chart.h"
#include "core/release/memory.h"
#include "core/yaml/yaml.h"
#include "tests/plan/release_fixture.h"

namespace chartplan::testing {
namespace {

std::string stored_file(std::string_view name) { return read_file(concat("tests/plan/format-1.0/", name)); }

class FormatOne : public ::testing::Test, public ReleaseFixture {
 protected:
  FormatOne() {
    for (const char* name :
         {"Chart.yaml", "values.yaml", "templates/NOTES.txt", "templates/hook.yaml", "templates/settings.yaml"}) {
      files[name] = stored_file(concat("chart/", name));
    }
    set_secret("token", "hunter2");
  }

  // The fingerprint still matches, the draw is still found, and the old side is still masked to the span.
  void expect_release_is_understood() {
    EXPECT_EQ(outline(planned()), "none");
    set("level", "debug");
    const plan::Plan plan = planned();
    EXPECT_EQ(fates_of(plan), "refresh randAlpha, keep randAlphaNum");
    EXPECT_EQ(display(plan.changes.at(1).before["data"]["settings"]), "level=info\ntoken=(sensitive)\nsize=3\n");
    EXPECT_LACKS(all_output(plan), "hunter2");
  }
};

TEST_F(FormatOne, ARecordThatHelmWroteIsUnderstood) {
  const release::Record record = release::decode_record(yaml::read_json(stored_file("record.json")));
  EXPECT_EQ(release::frozen_memory(record.chart), stored_file("memory.json"));
  cluster.records.push_back(record);
  for (const release::Document& document : release::contents_of(record).manifests) cluster.put(document.text + '\n');
  expect_release_is_understood();
}

TEST_F(FormatOne, AStateIsUnderstood) {
  options.against = plan::PreviousState{stored_file("state.json")};
  expect_release_is_understood();
}

TEST_F(FormatOne, MemoryIsWrittenBackUnchanged) {
  EXPECT_EQ(release::write_memory(release::read_memory(stored_file("memory.json"))), stored_file("memory.json"));
}

TEST_F(FormatOne, APlanIsWrittenBackUnchangedAndCanBeApplied) {
  const plan::Plan plan = plan::read_plan(stored_file("plan.json"));
  EXPECT_EQ(plan::write_plan(plan) + '\n', stored_file("plan.json"));
  options.against = plan::PreviousState{stored_file("state.json")};
  set("level", "debug");
  EXPECT_HAS(apply(plan).contents.manifests.at(1).text, "level=debug\n    token=hunter2");
}

TEST_F(FormatOne, APlanOfALaterMinorVersionIsReadAndAnythingElseIsAnError) {
  const Value plan = yaml::read_json(stored_file("plan.json"));
  const auto with = [&](std::string_view member, const Value& value) {
    return yaml::write_json(manifest::with_entry(manifest::with_entry(plan, "added_later", true), member, value));
  };
  EXPECT_TRUE(plan::read_plan(with("format_version", "1.7")).has_changes());

  const std::pair<std::string, const char*> cases[] = {
      {with("format_version", "2.0"), "the plan has format version 2, and this chartplan reads only version 1"},
      {with("format_version", "next"), "/format_version must be a version"},
      {with("against", "mars"), "/against must be one of offline, state"},
      {with("changes", yaml::read("[{source: 1}]")), "/changes/0/source must be a string"},
      {with("release", {}), "/release must be an object"},
      {"[]", "it must be an object"},
      {"Plan: 1 to create", "the plan is not valid JSON"},
  };
  for (const auto& damaged : cases) {
    const Error error = error_of([&] { plan::read_plan(damaged.first); });
    EXPECT_EQ(error.code(), ErrorCode::invalid_request);
    EXPECT_HAS(error.message(), damaged.second);
  }
}

}  // namespace
}  // namespace chartplan::testing
