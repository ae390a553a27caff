// Errors, limits, cancellation, and files that cannot be read.
#include <gtest/gtest.h>

#include <thread>

#include "core/base/budget.h"
#include "core/base/file.h"
#include "core/base/helm_version.h"
#include "core/base/strings.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace chartplan::testing {
namespace {

void expect_limit(std::string_view name, void (*action)()) {
  const Error error = error_of(action);
  EXPECT_EQ(error.code(), ErrorCode::limit);
  EXPECT_TRUE(error.is_fatal());
  EXPECT_TRUE(contains(error.message(), concat('`', name, '`'))) << error.message();
}

TEST(Error, PutsThePartsOfItsLocationBeforeItsMessage) {
  const auto sentence = [](const Location& location) {
    return std::string(Error(ErrorCode::yaml, "bad", location).what());
  };
  EXPECT_EQ(sentence({}), "bad");
  EXPECT_EQ(sentence({.line = 2}), "line 2: bad");
  EXPECT_EQ(sentence({.file = "a.yaml", .line = 2, .column = 3}), "a.yaml:2:3: bad");
  EXPECT_EQ(sentence({.object = "Pod web", .field = "/spec"}), "Pod web: /spec: bad");
}

TEST(Budget, AllowsEachLimitAndRefusesMore) {
  const Budget budget({.steps = 5, .string_bytes = 4, .collection_items = 3});
  spend_steps(5);
  check_string_size(4);
  check_collection_size(3);
  expect_limit("steps", [] { spend_steps(); });
  expect_limit("string_bytes", [] { check_string_size(5); });
  expect_limit("string_bytes", [] { replace_all("aaa", "a", "bb"); });
  expect_limit("collection_items", [] { check_collection_size(4); });
}

TEST(Budget, NestingIsGivenBackAfterARefusal) {
  const Budget budget({.nesting = 2});
  const Nesting outer;
  expect_limit("nesting", [] {
    const Nesting second;
    const Nesting third;
  });
  EXPECT_NO_THROW(Nesting());
}

TEST(Budget, HoldsOnlyInItsScopeAndOnItsThread) {
  {
    const Budget budget({.steps = 1});
    EXPECT_EQ(Budget::limits().steps, 1U);
    std::thread([] { EXPECT_EQ(Budget::limits().steps, Limits().steps); }).join();
  }
  EXPECT_EQ(Budget::limits().steps, Limits().steps);
}

TEST(Budget, TheNextStepNoticesCancellation) {
  Cancellation cancellation = false;
  const Budget budget({}, &cancellation);
  spend_steps();
  cancellation = true;
  EXPECT_EQ(error_of([] { spend_steps(); }).code(), ErrorCode::cancelled);
}

TEST(ReadFile, GivesEveryByteUpToTheLimit) {
  const Scratch scratch;
  const std::string content = std::string(100'000, '\0') + "\r\n";
  const std::string path = scratch.write("file", content);
  EXPECT_EQ(read_file(path), content);
  const Budget budget({.archive_bytes = 100'000});
  EXPECT_EQ(error_of([&] { read_file(path); }).code(), ErrorCode::limit);
}

TEST(ReadFile, NamesThePathAndTheReason) {
  const Scratch scratch;
  const std::string missing = scratch.path() + "/missing";
  EXPECT_EQ(error_of([&] { read_file(missing); }).what(), missing + ": cannot be read: No such file or directory");
  EXPECT_EQ(error_of([&] { read_file(scratch.path()); }).message(), "cannot be read: Is a directory");
}

TEST(HelmVersion, AnUnsupportedOneListsTheSupported) {
  EXPECT_EQ(error_of([] { helm_version(2); }).message(), "Helm 2 is not supported; use 4 (4.2.0) or 3 (3.19.0)");
}

}  // namespace
}  // namespace chartplan::testing
