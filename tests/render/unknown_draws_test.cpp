// The functions that draw, which the sweep of holes in tests/functions leaves to the render.
#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "core/functions/table.h"
#include "core/render/engine.h"
#include "tests/chart/charts.h"

namespace chartplan::render {
namespace {

TEST(Draws, WithAnUnknownArgumentAreSensitiveAndWaitForIt) {
  const Source input{Source::Kind::input, "u"};
  std::size_t swept = 0;
  for (const auto& [name, function] : functions::function_table(default_helm_version())) {
    if (!function.draws || function.params.empty()) continue;
    std::string call(name);
    for (std::size_t count = function.params.size(); count > 0; --count) call += " .Values.u";
    const Inputs inputs{.chart = testing::chart_of({{"templates/a.yaml", concat("{{ ", call, " }}")}}),
                        .values = Value::of_map({{"u", make_unknown(input, UnknownType::any)}}),
                        .release = {"r"}};
    const Stage stage = prepare(inputs);
    Draws draws;
    const Value text = Engine(inputs, stage, draws).run(stage.files.at(0));
    EXPECT_TRUE(has_holes(text)) << call;
    EXPECT_TRUE(has_secrets(text)) << call;
    const std::vector<Source> sources = sources_of(text);
    ASSERT_EQ(sources.size(), 2U) << call;
    EXPECT_EQ(sources[0], input) << call;
    EXPECT_EQ(sources[1].kind, Source::Kind::draw) << call;
    ++swept;
  }
  EXPECT_GT(swept, 10U);
}

}  // namespace
}  // namespace chartplan::render
