#include "core/manifest/path_index.h"

#include <gtest/gtest.h>

#include "tests/support/dice.h"

namespace chartplan::manifest {
namespace {

struct Located {
  Path path;
};

Path random_path(testing::Dice& dice) {
  Path path(dice.one_in(50) ? 0 : 1 + dice.below(4));
  for (Step& step : path) {
    step.key = dice.pick({"", "name", "port"});
    if (dice.one_in(2)) step.index = dice.below(3);
    if (step.index && !step.key.empty()) step.label = dice.pick({"", "a", "b"});
  }
  return path;
}

TEST(PathIndex, FindsJustThePathsThatOverlap) {
  testing::Dice dice;
  for (const std::size_t count : {0, 5, 40, 300}) {
    std::vector<Located> items(count);
    for (Located& item : items) item.path = random_path(dice);
    const ByPath by_path(items);
    for (int round = 0; round < 300; ++round) {
      const Path path = random_path(dice);
      std::vector<Located*> expected;
      for (Located& item : items) {
        if (overlaps(item.path, path)) expected.push_back(&item);
      }
      ASSERT_EQ(by_path.overlapping(path), expected) << describe(path);
      ASSERT_EQ(by_path.any_overlapping(path), !expected.empty());
    }
  }
}

}  // namespace
}  // namespace chartplan::manifest
