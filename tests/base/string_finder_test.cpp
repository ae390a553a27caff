#include "core/base/string_finder.h"

#include <gtest/gtest.h>

#include <utility>

#include "core/base/budget.h"
#include "tests/support/dice.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

TEST(StringFinder, FindsWhatASearchForEachStringDoes) {
  Dice dice;
  const auto text_of = [&](std::size_t size) {
    std::string text;
    while (text.size() < size) text += dice.pick({"a", "a", "b", "\xFF", std::string_view("\0", 1)});
    return text;
  };
  for (int round = 0; round < 2000; ++round) {
    std::set<std::string> strings;
    for (std::size_t count = dice.below(12); count > 0; --count) strings.insert(text_of(1 + dice.below(5)));
    const std::string text = text_of(dice.below(30));

    std::multiset<std::pair<std::size_t, std::string>> expected;
    for (const std::string& string : strings) {
      for (std::size_t at = text.find(string); at != std::string::npos; at = text.find(string, at + string.size()))
        expected.emplace(at, string);
    }
    std::multiset<std::pair<std::size_t, std::string>> found;
    for (const StringFinder::Match& match : StringFinder(strings).find_in(text))
      found.emplace(match.at, text.substr(match.at, match.size));
    ASSERT_EQ(found, expected);
  }
}

TEST(StringFinder, ALongRunThatNearlyMatchesIsSearchedWithinTheSteps) {
  const std::string run(4000, 'A');
  const StringFinder finder({"AA@", run + "B", run + "C", run + "CC"});
  const Budget budget({.steps = 500'000});
  const auto matches = finder.find_in(run + run + "CC");
  ASSERT_EQ(matches.size(), 2U);
  EXPECT_EQ(matches[0].at, run.size());
  EXPECT_EQ(matches[0].size, run.size() + 2);
  EXPECT_EQ(error_of([&] { return finder.find_in(std::string(1'000'000, 'A')); }).code(), ErrorCode::limit);
}

}  // namespace
}  // namespace chartplan::testing
