#include "core/manifest/delta.h"

#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "core/yaml/yaml.h"
#include "tests/support/dice.h"

namespace chartplan::testing {
namespace {

std::string random_lines(Dice& dice, std::size_t count) {
  std::string text;
  while (count-- > 0) append(text, dice.pick({"  name: ", "größe: ", "grüße: ", "\xff"}), dice.below(100'000), '\n');
  return text;
}

TEST(Delta, GivesTheTextBackThroughJsonAndGrowsOnlyWithTheEdits) {
  Dice dice;
  for (int round = 0; round < 200; ++round) {
    const std::string base = random_lines(dice, dice.below(400));
    std::string text = base;
    const std::size_t edits = dice.below(4);
    for (std::size_t i = 0; i < edits; ++i)
      text.replace(dice.below(text.size() + 1), dice.below(50), random_lines(dice, dice.below(2)));
    const std::string json = yaml::write_json(manifest::make_delta(text, base));
    EXPECT_EQ(manifest::apply_delta(yaml::read_json(json), base), text);
    EXPECT_LT(json.size(), 100 * (edits + 1));
  }
}

TEST(Delta, GivesNothingOfAnotherBaseOrWhenDamaged) {
  const std::string base = "the first line of the base\nand the second line of it\n";
  const Value delta = manifest::make_delta(base.substr(4), base);
  EXPECT_EQ(manifest::apply_delta(delta, "1" + base), std::nullopt);
  EXPECT_EQ(manifest::apply_delta(delta, ""), std::nullopt);
  for (const char* damaged : {"{}", "{parts: [[-1, 2]]}", "{parts: [[1e30, 2]]}", "{parts: [[1]]}", "{parts: [7]}"})
    EXPECT_EQ(manifest::apply_delta(yaml::read(damaged), base), std::nullopt) << damaged;
}

}  // namespace
}  // namespace chartplan::testing
