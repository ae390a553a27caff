#include "core/base/memo.h"

#include <gtest/gtest.h>

#include "core/base/budget.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

TEST(Memo, ComputesOnceForEachNameAndAgainForACopy) {
  const Memo memo;
  int calls = 0;
  const auto count = [&] { return ++calls; };
  EXPECT_EQ(memo.get("a", count), 1);
  EXPECT_EQ(memo.get("b", count), 2);
  EXPECT_EQ(memo.get("a", count), 1);
  EXPECT_EQ(Memo(memo).get("a", count), 3);
}

TEST(Memo, CostsTheSameStepsEveryTimeAndKeepsNoError) {
  const Memo memo;
  const auto within = [&](std::size_t steps) {
    const Budget budget({.steps = steps});
    return memo.get("a", [] { return spend_steps(100), 7; });
  };
  EXPECT_EQ(error_of([&] { within(99); }).code(), ErrorCode::limit);
  EXPECT_EQ(within(100), 7);
  EXPECT_EQ(error_of([&] { within(99); }).code(), ErrorCode::limit);
}

}  // namespace
}  // namespace chartplan::testing
