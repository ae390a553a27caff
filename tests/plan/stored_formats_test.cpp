// What released versions wrote must stay readable, and must go on meaning the same.
#include <set>
#include "core/base/file.h"
#include "core/manifest/content.h"
#include "core/release/frozen_chart.h"
#include "core/release/state.h"
#include "core/release/stored_json.h"
#include "core/value/rewrite.h"
#include "core/yaml/yaml.h"
#include "tests/fixture/release_fixture.h"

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
  options.against = planner::PreviousState{stored_file("state.json")};
  expect_release_is_understood();
}

// Without the members that later minor versions add.
Value as_format_one(const Value& json) {
  if (json.is_list()) return rewrite_items(json, [](std::size_t, const Value& item) { return as_format_one(item); });
  if (!json.is_map()) return json;
  static const std::set<std::string_view> added{
      "because", "before_pieces",   "chart_digest", "checked_by",    "cluster",     "field",
      "group",   "guessed_secrets", "lead",         "not_applied",   "pieces",      "post_renderer",
      "risks",   "side_effects",    "signer",       "unread_values", "rendered_as", "remedy"};
  return rewrite_entries(json, [](std::string_view key, const Value& member) -> std::optional<Value> {
    if (added.contains(key)) return std::nullopt;
    if (key == "warnings") {
      return release::list_of(member.items(), [](const Value& it) {
        return manifest::without_entry(manifest::without_entry(as_format_one(it), "subject"), "pointer");
      });
    }
    return key == "format_version" ? "1.0" : as_format_one(member);
  });
}

std::string as_format_one(const std::string& json) {
  return release::write_stored(as_format_one(yaml::read_json(json)));
}

TEST_F(FormatOne, MemoryIsWrittenBackWhole) {
  options.against = planner::PreviousState{stored_file("state.json")};
  const planner::Against old_state = options.against;
  const resolve::Resolution written = apply();
  const auto but_masks = [](const std::string& memory) {
    return release::write_stored(manifest::without_entry(as_format_one(yaml::read_json(memory)), "sensitive_fields"));
  };
  EXPECT_EQ(but_masks(written.memory), but_masks(release::read_state(stored_file("state.json")).memory));

  // Those are spelled in another way now, and mask the same.
  options.uninstall = true;
  options.against = old_state;
  const std::string with_old_memory = all_output(planned());
  EXPECT_HAS(with_old_memory, R"(level=info\ntoken=(sensitive)\nsize=3)");
  options.against = planner::PreviousState{written.state};
  EXPECT_EQ(all_output(planned()), with_old_memory);
}

TEST_F(FormatOne, APlanIsWrittenBackWholeAndCanBeApplied) {
  const plan::Plan plan = plan::read_plan(stored_file("plan.json"));
  EXPECT_EQ(as_format_one(plan::write_plan(plan)) + '\n', stored_file("plan.json"));
  options.against = planner::PreviousState{stored_file("state.json")};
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

// Its memory has "db-(sensitive)" for the name of either Secret.
class FormatOneWithSensitiveNames : public ::testing::Test, public ReleaseFixture {
 protected:
  FormatOneWithSensitiveNames() {
    for (const char* name : {"Chart.yaml", "templates/all.yaml"})
      files[name] = stored_file(concat("tenants/chart/", name));
    set_secret("first", "acme");
    set_secret("second", "initech");
    options.against = planner::PreviousState{stored_file("tenants/state.json")};
  }

  std::vector<release::Document> stored = release::read_state(stored_file("tenants/state.json")).contents.manifests;
};

TEST_F(FormatOneWithSensitiveNames, EveryValueIsKeptWhereItIs) {
  EXPECT_EQ(outline(planned()), "none");
  set("level", "debug");
  EXPECT_EQ(fates_of(planned()), "keep randAlpha");
  const resolve::Resolution next = apply();
  EXPECT_EQ(next.contents.manifests.at(0), stored.at(0));
  EXPECT_EQ(next.contents.manifests.at(1), stored.at(1));
  EXPECT_HAS(next.memory, R"("group":"example.com")");
  EXPECT_LACKS(next.memory, "(sensitive)");
}

TEST_F(FormatOneWithSensitiveNames, OneOfThemCanBeRotated) {
  options.rotate = {"Secret/db-initech"};
  const resolve::Resolution next = apply();
  EXPECT_EQ(next.contents.manifests.at(0), stored.at(0));
  EXPECT_NE(next.contents.manifests.at(1), stored.at(1));
  EXPECT_LACKS(all_output(next.plan), "initech");
}

TEST(StoredFormats, EachHasAVersionOfItsOwn) {
  const auto version_in = [](const std::string& json) { return display(yaml::read_json(json)["format_version"]); };
  ReleaseFixture release;
  release.files["templates/a.yaml"] = config_map("a", "k: v");
  const resolve::Resolution resolution = release.apply();
  EXPECT_EQ(version_in(plan::write_plan(resolution.plan)), "1.1");
  EXPECT_EQ(version_in(resolution.memory), "1.1");
  EXPECT_EQ(version_in(resolution.state), "1.0");
}

}  // namespace
}  // namespace chartplan::testing
