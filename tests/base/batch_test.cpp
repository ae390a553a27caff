#include "core/base/batch.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <latch>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "core/base/error.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

// "ok", or the name of the error's code, by the task's number.
std::vector<std::string> outcomes_of(const Batch& batch, std::size_t count,
                                     const std::function<void(std::size_t)>& task) {
  std::vector<std::string> outcomes(count);
  run_batch(batch, count, task, [&](const FinishedTask& finished) {
    outcomes[finished.number] +=
        finished.failure ? name_of(error_of([&] { std::rethrow_exception(finished.failure); }).code()) : "ok";
  });
  return outcomes;
}

TEST(Batch, RunsAndReportsEachTaskOnce) {
  std::array<std::atomic<int>, 500> runs{};
  EXPECT_THAT(outcomes_of({.threads = 4}, runs.size(), [&](std::size_t number) { ++runs[number]; }), Each("ok"));
  EXPECT_TRUE(std::ranges::all_of(runs, [](const std::atomic<int>& count) { return count == 1; }));
}

TEST(Batch, OfNoTasksCallsNothing) {
  run_batch({}, 0, [](std::size_t) { ADD_FAILURE(); }, [](const FinishedTask&) { ADD_FAILURE(); });
}

TEST(Batch, ReportsOneAtATimeWithARisingCount) {
  std::atomic<int> reporting = 0;
  std::size_t reports = 0;
  const auto report = [&](const FinishedTask& finished) {
    EXPECT_EQ(++reporting, 1);
    std::this_thread::yield();
    EXPECT_EQ(finished.done, ++reports);
    --reporting;
  };
  run_batch({.threads = 4}, 200, [](std::size_t) {}, report);
  EXPECT_EQ(reports, 200);
}

TEST(Batch, UsesAsManyThreadsAsItIsGivenAndNeverTheCallers) {
  constexpr std::size_t threads = 3;
  std::latch together(threads);
  std::array<std::thread::id, 30> ids;
  outcomes_of({.threads = threads}, ids.size(), [&](std::size_t number) {
    if (number < threads) together.arrive_and_wait();
    ids[number] = std::this_thread::get_id();
  });
  const std::set distinct(ids.begin(), ids.end());
  EXPECT_EQ(distinct.size(), threads);
  EXPECT_FALSE(distinct.contains(std::this_thread::get_id()));
}

TEST(Batch, LetsATaskWaitForAnEarlierOne) {
  for (const std::size_t threads : {1, 2, 5}) {
    std::array<std::atomic<bool>, 6> has_ended{};
    std::vector<std::size_t> order;
    outcomes_of({.threads = threads}, has_ended.size(), [&](std::size_t number) {
      if (number > 0) has_ended[number - 1].wait(false);
      order.push_back(number);
      has_ended[number] = true;
      has_ended[number].notify_all();
    });
    EXPECT_THAT(order, ElementsAre(0, 1, 2, 3, 4, 5));
  }
}

TEST(Batch, GivesEachTaskABudgetOfItsOwnAndGoesOnAfterAFailure) {
  const auto spend = [](std::size_t number) { spend_steps(number == 2 ? 101 : 90); };
  EXPECT_THAT(outcomes_of({.limits = {.steps = 100}, .threads = 1}, 4, spend), ElementsAre("ok", "ok", "limit", "ok"));
}

TEST(Batch, StartsNoTaskAfterACancellation) {
  Cancellation cancellation = false;
  std::size_t started = 0;
  const auto task = [&](std::size_t number) {
    ++started;
    if (number == 1) cancellation = true;
  };
  EXPECT_THAT(outcomes_of({.cancellation = &cancellation, .threads = 1}, 4, task),
              ElementsAre("ok", "ok", "cancelled", "cancelled"));
  EXPECT_EQ(started, 2);
}

int descend_for_ever(int depth) {
  const Nesting nesting;
  const std::array<volatile char, 2000> frame{};
  return depth < 0 ? 0 : descend_for_ever(depth + 1) + frame[depth % frame.size()];
}

// That is 40 MB, five times a thread's usual stack.
TEST(Batch, HasAStackAsDeepAsItsLimit) {
  EXPECT_THAT(outcomes_of({.limits = {.nesting = 20'000}}, 1, [](std::size_t) { descend_for_ever(0); }),
              ElementsAre("limit"));
}

TEST(Batch, RunsNothingIfNoThreadCanStart) {
  const Batch too_deep{.limits = {.nesting = std::size_t{1} << 46U}};
  EXPECT_EQ(error_of([&] { outcomes_of(too_deep, 2, [](std::size_t) { ADD_FAILURE(); }); }).code(), ErrorCode::limit);
}

TEST(Batch, TakesAThreadOnOfferForOneTaskButNotForACallInsideIt) {
  std::thread([] {
    is_thread_on_offer = true;
    const std::thread::id caller = std::this_thread::get_id();
    const auto threads_of = [](std::size_t count, const std::function<void()>& more) {
      std::vector<std::thread::id> ids(count);
      outcomes_of({.threads = 2}, count, [&](std::size_t number) {
        ids[number] = std::this_thread::get_id();
        more();
      });
      return ids;
    };
    std::vector<std::thread::id> inner;
    EXPECT_THAT(threads_of(1, [&] { inner = threads_of(1, [] {}); }), ElementsAre(caller));
    EXPECT_THAT(inner, ElementsAre(::testing::Ne(caller)));
    EXPECT_THAT(threads_of(2, [] {}), Each(::testing::Ne(caller)));
    EXPECT_THAT(threads_of(1, [] {}), ElementsAre(caller));
  }).join();
}

}  // namespace
}  // namespace chartplan::testing
