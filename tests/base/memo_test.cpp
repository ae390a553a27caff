#include "core/base/memo.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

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

TEST(Memo, AThreadWaitsForWhatAnotherIsComputingUnlessItIsCancelled) {
  const Memo memo;
  std::atomic<bool> has_started = false;
  std::atomic<bool> may_end = false;
  const std::jthread computing([&] {
    memo.get("a", [&] {
      for (has_started = true; !may_end;) std::this_thread::yield();
      return 1;
    });
  });
  while (!has_started) std::this_thread::yield();
  {
    const Cancellation cancelled = true;
    const Budget budget({}, &cancelled);
    EXPECT_EQ(error_of([&] { memo.get("a", [] { return 2; }); }).code(), ErrorCode::cancelled);
  }
  may_end = true;
  EXPECT_EQ(memo.get("a", [] { return 2; }), 1);
}

}  // namespace
}  // namespace chartplan::testing
