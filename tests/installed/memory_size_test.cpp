// Memory lies beside the manifests in Helm's record, which has a limit, so it refers to their text.
#include "core/base/digest.h"
#include "core/yaml/yaml.h"
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

class MemorySize : public ::testing::Test, public ReleaseFixture {
 protected:
  MemorySize() {
    for (int i = 0; i < 1000; ++i) append(files["roots.txt"], sha256_hex(concat(i)), '\n');
    files["templates/a.yaml"] = config_map("a", R"(conf: |
    {{- dict "a" (.Files.Get "roots.txt") "key" .Values.key "level" .Values.level | toYaml | nindent 4 }})");
    options.against = planner::Offline{};
    set_secret("key", "opensesame:\n  'x'");
    set("level", "one");
  }

  void change_state(const std::function<void(const Value& memory)>& change) {
    std::string& json = std::get<planner::PreviousState>(options.against).json;
    const Value state = yaml::read_json(json);
    const Value memory = yaml::read_json(state["memory"].string());
    change(memory);
    state.map().set("memory", yaml::write_json(memory));
    json = yaml::write_json(state);
  }
};

TEST_F(MemorySize, TheTextAroundASecretIsNotRepeatedAndStillShows) {
  EXPECT_LT(apply().memory.size(), 1000U);
  set("level", "two");
  const plan::Plan plan = planned();
  EXPECT_EQ(display(plan.changes.at(0).fields.at(0).before),
            replace_all(display(plan.changes.at(0).fields.at(0).after), "level: two", "level: one"));
  EXPECT_LACKS(all_output(plan), "opensesame");
}

TEST_F(MemorySize, ARecordOfOtherTextMasksTheWholeField) {
  apply();
  std::string& state = std::get<planner::PreviousState>(options.against).json;
  state = replace_all(state, "a: |", "a: |\\n      a line that moves the rest");
  set("level", "two");
  EXPECT_EQ(display(planned().changes.at(0).fields.at(0).before), "(sensitive)");
}

TEST_F(MemorySize, APostRenderersInputIsNotRepeatedAndStillTellsWhetherItActsAlike) {
  std::string input;
  std::string word = "uno";
  options.post_renderer = [&](std::string_view text) {
    return replace_all(input = text, "level: one", "level: " + word);
  };
  EXPECT_LT(apply().memory.size(), 1000U);
  const std::string first_input = input;
  const auto expect_told = [&] {
    word = "uno";
    EXPECT_FALSE(planned().release.rendered);
    EXPECT_EQ(input, first_input);
    word = "eins";
    EXPECT_TRUE(planned().has_changes());
  };
  expect_told();

  change_state([&](const Value& memory) {  // as format 1.0 has it
    Map& fingerprint = memory["fingerprint"].map();
    fingerprint.set("inputs", memory["fingerprint"]["post_renderer"]["inputs"]);
    fingerprint.set("post_renderer_input", first_input);
    fingerprint.erase("post_renderer");
  });
  expect_told();
}

}  // namespace
}  // namespace chartplan::testing
