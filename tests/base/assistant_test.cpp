#include "core/base/assistant.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "core/base/memo.h"
#include "core/base/strings.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

constexpr std::size_t much = 1U << 30U;

// Tasks of which the other thread is sure to start the last.
class TwoThreads {
 public:
  void run(std::size_t count, const Assistant::Task& task) {
    const SpareCore core;
    share_tasks(count, much, [&](std::size_t number) {
      if (is_assistant()) has_started_ = true;
      while (!has_started_) std::this_thread::yield();
      task(number);
    });
  }

  bool is_assistant() const { return std::this_thread::get_id() != caller_; }

 private:
  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<bool> has_started_ = false;
};

TEST(Assistant, EachTaskIsDoneOnceAndItsStepsAreTheCallers) {
  const Budget budget({});
  std::vector<int> times(1000);
  TwoThreads().run(times.size(), [&](std::size_t number) {
    ++times[number];
    spend_steps(number);
  });
  EXPECT_EQ(times, std::vector(1000, 1));
  EXPECT_EQ(Budget::steps_spent(), 999U * 1000 / 2);
}

TEST(Assistant, TheErrorIsThatOfTheFirstTaskThatFails) {
  const auto fail_from_three = [](std::size_t number) {
    if (number >= 3) throw Error(ErrorCode::chart, concat(number));
  };
  EXPECT_EQ(error_of([&] { TwoThreads().run(9, fail_from_three); }).message(), "3");
}

TEST(Assistant, ATaskThatFailsOnlyThereIsDoneAgainHere) {
  TwoThreads threads;
  std::vector<int> done(4);
  threads.run(done.size(), [&](std::size_t number) {
    if (threads.is_assistant()) throw std::bad_alloc();
    ++done[number];
  });
  EXPECT_EQ(done, std::vector(4, 1));
}

TEST(Assistant, BothThreadsTogetherHaveOneLimitOfSteps) {
  const Budget budget({.steps = 150});
  EXPECT_EQ(error_of([] { TwoThreads().run(2, [](std::size_t) { spend_steps(100); }); }).code(), ErrorCode::limit);
}

TEST(Assistant, WithNoSpareCoreOrLittleWorkNoThreadIsStarted) {
  const TwoThreads threads;
  const auto expect_here = [&](std::size_t) { EXPECT_FALSE(threads.is_assistant()); };
  share_tasks(1000, much, expect_here);
  const SpareCore core;
  share_tasks(1000, 1, expect_here);
}

TEST(Assistant, OneThatIsDroppedStopsAndLeavesAMemoToTheCaller) {
  const SpareCore core;
  const Memo memo;
  std::atomic<bool> has_started = false;
  {
    const Assistant assistant(1, much, [&](std::size_t) {
      memo.get("a", [&]() -> int {
        for (has_started = true;; std::this_thread::yield()) check_cancelled();
      });
    });
    while (!has_started) std::this_thread::yield();
    EXPECT_FALSE(Assistant::is_available());
  }
  EXPECT_TRUE(Assistant::is_available());
  EXPECT_EQ(memo.get("a", [] { return 7; }), 7);
}

}  // namespace
}  // namespace chartplan::testing
