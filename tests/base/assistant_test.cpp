#include "core/base/assistant.h"
#include "core/base/arena.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <thread>

#include "core/base/memo.h"
#include "core/base/strings.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

constexpr std::size_t much = 1U << 30U;

void wait_for(const std::atomic<bool>& flag) {
  while (!flag) std::this_thread::yield();
}

// Tasks of which the other thread is sure to start the last.
class TwoThreads {
 public:
  void run(std::size_t count, const Assistant::Task& task) {
    const SpareCore core;
    share_tasks(count, much, [&](std::size_t number) {
      if (is_assistant()) has_started_ = true;
      wait_for(has_started_);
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
    wait_for(has_started);
  }
  EXPECT_EQ(memo.get("a", [] { return 7; }), 7);
}

TEST(Assistant, OneThatFindsTheCoreBusyGetsItLater) {
  const SpareCore core;
  std::atomic<bool> may_end = false;
  const Assistant first(1, much, [&](std::size_t) { wait_for(may_end); });
  const TwoThreads threads;
  std::atomic<bool> is_done = false;
  const Assistant second(1, much, [&](std::size_t) {
    EXPECT_TRUE(may_end && threads.is_assistant());
    is_done = true;
  });
  may_end = true;
  wait_for(is_done);
}

TEST(Assistant, WhatIsDoneInAdvanceCountsAndFailsOnlyAtTheFinish) {
  const Error fault(ErrorCode::chart, "the second");  // which costs steps to make
  const Budget budget({});
  std::array<int, 3> times{};
  Assistant assistant(times.size(), 0, [&](std::size_t number) {
    ++times.at(number);
    spend_steps(10);
    if (number == 1) throw Error(fault);
  });
  assistant.advance();
  EXPECT_EQ(times, (std::array{1, 1, 1}));
  EXPECT_EQ(Budget::steps_spent(), 0U);
  EXPECT_EQ(error_of([&] { assistant.finish(); }).message(), "the second");
  EXPECT_EQ(times, (std::array{1, 2, 1}));
  EXPECT_EQ(Budget::steps_spent(), 20U);
}

TEST(Assistant, ALongTaskThatGivesWayLetsALaterOneGoFirst) {
  const Budget budget({});
  const SpareCore core;
  std::atomic<bool> has_started = false;
  std::atomic<bool> is_done = false;
  Assistant first(1, much, [&](std::size_t) {
    for (has_started = true; !is_done; std::this_thread::yield()) SpareCore::give_way();
    spend_steps(3);
  });
  wait_for(has_started);
  Assistant second(1, much, [&](std::size_t) {
    spend_steps(50);
    is_done = true;
  });
  wait_for(is_done);
  first.finish();
  EXPECT_EQ(Budget::steps_spent(), 3U);
  second.finish();
  EXPECT_EQ(Budget::steps_spent(), 53U);
}

TEST(Assistant, AllOfThemTogetherKeepAnEighthOfTheMemoryAndThenItIsTheCallers) {
  constexpr std::size_t megabyte = 1U << 20U;
  const Budget budget({.memory_bytes = 80 * megabyte});
  const SpareCore core;
  std::array<arena::Vector<char>, 3> kept;
  std::deque<Assistant> assistants;
  for (arena::Vector<char>& block : kept)
    assistants.emplace_back(1, much, [&block](std::size_t) { block.resize(4 * megabyte); });
  std::atomic<bool> is_done = false;
  const Assistant last(1, much, [&](std::size_t) { is_done = true; });
  wait_for(is_done);
  EXPECT_EQ(std::ranges::count(kept, 4 * megabyte, &arena::Vector<char>::size), 2);
  for (Assistant& assistant : assistants) assistant.finish();
  EXPECT_LE(Budget::limits_left().memory_bytes, 68 * megabyte);
}

}  // namespace
}  // namespace chartplan::testing
