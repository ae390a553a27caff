#include <gtest/gtest.h>

#include "core/base/budget.h"
#include "core/base/spare_core.h"
#include "core/base/strings.h"
#include "tests/explore/exploring.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

std::string config_map(std::string_view name, bool is_long, std::string_view data = "{}") {
  return concat('#', std::string(is_long ? 100'000 : 0, '-'),
                "\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: ", name, "}\ndata: ", data, '\n');
}

// With a spare core, and without.
class ExecutedFiles : public ::testing::TestWithParam<bool> {
 protected:
  ExecutedFiles() {
    if (GetParam()) core_.emplace();
  }

 private:
  std::optional<SpareCore> core_;
};

TEST_P(ExecutedFiles, LongAndShortOnesKeepTheirOrder) {
  ChartFiles files;
  for (const char name : std::string_view("abcdef"))
    files[concat("templates/", name, ".yaml")] = config_map({&name, 1}, name % 3 != 0);
  std::string names;
  for (const auto& object : explore_chart(files, Value::of_map()).objects)
    names += object.value["metadata"]["name"].string();
  EXPECT_EQ(names, "abcdef");
}

TEST_P(ExecutedFiles, TheFaultIsThatOfTheFirstThatWasExecuted) {
  for (const bool is_first_long : {false, true}) {
    for (const bool is_second_long : {false, true}) {
      const ChartFiles files{{"templates/c.yaml", config_map("c", true)},
                             {"templates/b.yaml", config_map("b", is_first_long, "]")},
                             {"templates/a.yaml", config_map("a", is_second_long, "]")}};
      EXPECT_EQ(error_of([&] { explore_chart(files, Value::of_map()); }).location().file, "demo/templates/b.yaml");
    }
  }
}

TEST_P(ExecutedFiles, ALimitThatALaterOneMeetsHidesNoFault) {
  const Budget budget({.alias_bytes = 1});
  const ChartFiles files{{"templates/b.yaml", config_map("b", true, "]")},
                         {"templates/a.yaml", config_map("a", false, "{a: &a [x], b: *a}")}};
  EXPECT_EQ(error_of([&] { explore_chart(files, Value::of_map()); }).location().file, "demo/templates/b.yaml");
}

TEST_P(ExecutedFiles, ALaterTemplateThatFailsComesBeforeAFaultInTheText) {
  const ChartFiles files{{"templates/b.yaml", config_map("b", true, "]")}, {"templates/a.yaml", R"({{ fail "no" }})"}};
  EXPECT_EQ(error_of([&] { explore_chart(files, Value::of_map()); }).location().file, "demo/templates/a.yaml");
}

INSTANTIATE_TEST_SUITE_P(SpareCore, ExecutedFiles, ::testing::Bool());

}  // namespace
}  // namespace chartplan::testing
