#include "core/yaml/everyday/everyday.h"

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/value/print.h"
#include "core/yaml/yaml.h"
#include "tests/yaml/random_documents.h"

namespace chartplan::yaml {
namespace {

// The everyday reader declines a text with a carriage return.
std::string as_libyaml_reads(std::string_view text) {
  try {
    return write_json(read(concat("\r\n", text)));
  } catch (const Error& error) {
    return error.message();
  }
}

std::string random_text(testing::Dice& dice) {
  if (dice.one_in(2)) return testing::random_yaml(dice);
  try {
    return write(Value::of_map({{"a", testing::random_tree(dice)}}));
  } catch (const Error&) {
    return "";
  }
}

TEST(EverydayYaml, ReadsAsLibyamlDoesOrDeclines) {
  ASSERT_FALSE(read_everyday("\r\na: 1"));
  testing::Dice dice;
  int taken = 0;
  for (int round = 0; round < 10'000; ++round) {
    std::string text = random_text(dice);
    if (!dice.one_in(3)) text = testing::with_typos(dice, text);
    if (const auto value = read_everyday(text)) {
      ASSERT_EQ(write_json(*value), as_libyaml_reads(text)) << go_quote(text);
      ++taken;
    }
  }
  EXPECT_GT(taken, 3000);
}

TEST(EverydayYaml, ReadsSeveralDocumentsAsLibyamlDoesOrDeclines) {
  testing::Dice dice;
  int taken = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text = dice.one_in(2) ? "# heading\n" : "";
    do {
      append(text, dice.one_in(4) ? "" : random_text(dice), dice.one_in(4) ? "" : "---\n");
    } while (dice.one_in(2));
    if (dice.one_in(3)) text = testing::with_typos(dice, text);
    if (const auto documents = read_all_everyday(text)) {
      ASSERT_EQ(write_json(Value::of_list(*documents)), write_json(Value::of_list(read_all(concat("\r\n", text)))))
          << go_quote(text);
      taken += documents->size() > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(taken, 200);
}

TEST(EverydayYaml, TakesWhatChartsUsuallyHold) {
  for (const std::string_view text : {
           "",
           "# only a comment\n",
           "---\n# Source: a.yaml\na: 1\n",
           "a:\n- b: 1 # note\n  c:\n    - [x, \"y\"]\n\n# note\nd: {e: f, g: {}}\nh:\n  []\n",
           "a: |-\n  one\n  \ttwo\nb: >\n  three\n  four\n",
           "a: |\nb:\n  c: |+\n\n     \n  # note\n  d: >-\n",
           "a: goes\n  on\nb: 'it''s\n  here'\n\"c\": \"\\u00e9\\n\\\n  \\ é\"",
       }) {
    const auto value = read_everyday(text);
    EXPECT_EQ(value ? write_json(*value) : "declined", as_libyaml_reads(text)) << text;
  }
}

}  // namespace
}  // namespace chartplan::yaml
