#include "core/planner/why/shown_text.h"

#include <gtest/gtest.h>

#include "tests/support/dice.h"

namespace chartplan::planner {
namespace {

TEST(ShownText, OnlyWholeWordsCountHoweverOftenItIsAsked) {
  ShownText shown("image: web:1.20\n--port=8080 - -");
  for (int round = 0; round < 20; ++round) {
    for (const char* text : {"image", "web:1.20", "1", "--port=8080", "- -"}) EXPECT_TRUE(shown.shows(text)) << text;
    for (const char* text : {"80", "1.2", "web:20", "-image", ":1", "+"}) EXPECT_FALSE(shown.shows(text)) << text;
  }
}

TEST(ShownText, AnswersAsASingleSearchDoes) {
  testing::Dice dice;
  const auto text_of = [&](std::size_t size) {
    std::string text;
    while (text.size() < size) text += dice.pick({"a", "b", "1", "-", " "});
    return text;
  };
  const std::string text = text_of(300);
  ShownText shown(text);
  for (int round = 0; round < 5000; ++round) {
    const std::string part = text_of(1 + dice.below(5));
    ASSERT_EQ(shown.shows(part), shows(text, part)) << part;
  }
}

}  // namespace
}  // namespace chartplan::planner
