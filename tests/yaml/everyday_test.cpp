#include "core/yaml/everyday/everyday.h"
#include "core/base/budget.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/value/print.h"
#include "core/yaml/yaml.h"
#include "tests/support/errors.h"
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

// With anchors before some values, and aliases in the place of others.
std::string with_anchors(testing::Dice& dice, std::string_view text) {
  std::string changed;
  for (const std::string_view line : split(text, "\n")) {
    const std::size_t start = std::min(line.find(": "), line.find("- "));
    if (start == std::string_view::npos || !dice.one_in(4)) {
      append(changed, line, '\n');
    } else if (dice.one_in(3)) {
      append(changed, line.substr(0, start + 2), dice.pick({"*s", "*s # note", "*t-1"}), '\n');
    } else {
      append(changed, line.substr(0, start + 2), dice.pick({"&s ", "&t-1  "}), line.substr(start + 2), '\n');
    }
  }
  return changed;
}

std::string random_text(testing::Dice& dice) {
  if (dice.one_in(20))
    return concat(dice.pick({"{}", "[]", "[a, 1]", "{a: [b]}"}), dice.pick({"", "\n", " # note\n", "\na: 1\n"}));
  if (dice.one_in(6)) return with_anchors(dice, "s: &s 1\n" + testing::random_yaml(dice));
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

// The tree down to that depth, with nil for what is below it.
Value top_of(const Value& value, int depth) {
  if (depth < 0) return {};
  std::vector<Value> parts;
  for (const Value& item : value.items()) parts.push_back(top_of(item, depth - 1));
  if (!value.is_map()) return value.is_list() ? Value::of_list(parts) : value;
  for (const auto& [key, child] : value.map()) parts.insert(parts.end(), {key, top_of(child, depth - 1)});
  return Value::of_map({{"entries", Value::of_list(parts)}});
}

TEST(EverydayYaml, SkimmingTakesTheSameTextsAndGivesTheSameTop) {
  testing::Dice dice;
  for (int round = 0; round < 10'000; ++round) {
    const std::string text = testing::with_typos(dice, random_text(dice));
    const auto whole = read_everyday(text, Content::manifest);
    const auto skimmed = read_everyday(text, Content::manifest, 2);
    ASSERT_EQ(skimmed.has_value(), whole.has_value()) << go_quote(text);
    if (!whole) continue;
    ASSERT_EQ(write_json(top_of(*skimmed, 1)), write_json(top_of(*whole, 1))) << go_quote(text);
  }
  EXPECT_EQ(write_json(read_everyday("a:\n  b:\n    c: 1\n  d: e\n", Content::manifest, 2).value()),
            R"({"a":{"b":null,"d":"e"}})");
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

TEST(EverydayYaml, AManifestKeepsItsLargeIntegers) {
  EXPECT_EQ(write_json(read_everyday("a: 9007199254740993\n", Content::manifest).value()), R"({"a":9007199254740993})");
}

TEST(EverydayYaml, LeavesAliasesThatMayBeOverALimitToLibyaml) {
  const std::string text = concat("a: &a ", std::string(1000, 'x'), "\nb: *a\nc: *a\n");
  ASSERT_TRUE(read_everyday(text));
  const Budget budget({.alias_bytes = 1500});
  EXPECT_EQ(testing::error_of([&] { read(text); }).code(), ErrorCode::limit);
}

TEST(EverydayYaml, TakesWhatChartsUsuallyHold) {
  for (const std::string_view text : {
           "",
           "# only a comment\n",
           "---\n# Source: a.yaml\na: 1\n",
           "a:\n- b: 1 # note\n  c:\n    - [x, \"y\"]\n\n# note\nd: {e: f, g: {}}\nh:\n  []\n",
           "a: |-\n  one\n  \ttwo\nb: >\n  three\n  four\n",
           "a: |\nb:\n  c: |+\n\n     \n  # note\n  d: >-\n",
           "{} # nothing\n",
           "a: &one 1\nb:\n- &two 'x' # note\n- *one\nc: &one goes\n  on\nd: *one\ne: *two",
           "a: 9223372036854775000\n",
           "a: goes\n  on\nb: 'it''s\n  here'\n\"c\": \"\\u00e9\\n\\\n  \\ é\"",
       }) {
    const auto value = read_everyday(text);
    EXPECT_EQ(value ? write_json(*value) : "declined", as_libyaml_reads(text)) << text;
  }
}

}  // namespace
}  // namespace chartplan::yaml
