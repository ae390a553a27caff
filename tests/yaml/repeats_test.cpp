#include "core/yaml/repeats.h"
#include "core/base/budget.h"
#include "core/yaml/everyday/everyday.h"

#include <gtest/gtest.h>

#include <set>

#include "core/base/strings.h"
#include "core/value/rewrite.h"
#include "core/yaml/yaml.h"
#include "tests/yaml/random_documents.h"

namespace chartplan::yaml {
namespace {

const std::string long_comment = concat('#', std::string(Repeats::least_text_bytes, '-'), '\n');

TEST(Repeats, EqualPartsOfALargeManifestAreOne) {
  const std::string part = "  list:\n  - {type: string}\n  long-enough-for-the-heap: and so is this text\n";
  const Value manifest = read_manifest(concat(long_comment, "a:\n", part, "b:\n", part, "c:\n", part, "  more: 1\n"));
  EXPECT_TRUE(is_same_handle(manifest["a"], manifest["b"]));
  EXPECT_FALSE(is_same_handle(manifest["a"], manifest["c"]));
  EXPECT_TRUE(is_same_handle(manifest["a"]["list"], manifest["c"]["list"]));
}

TEST(Repeats, ValuesShareNoMapSinceATemplateMayWriteToOne) {
  const Value values = read(concat(long_comment, "a: {b: 1}\nc: {b: 1}\n"));
  values["a"].map().set("b", "changed");
  EXPECT_EQ(write_json(values), R"({"a":{"b":"changed"},"c":{"b":1}})");
}

TEST(Repeats, PartsThatOnlyLookAlikeStayApart) {
  const std::string end(40, 'x');
  const std::string text =
      concat("- [", end, 'a', end, ", ", end, 'b', end, "]\n",  //
             "- [[], {}, '', null, 0, false, '0']\n- [a, b]\n- {a: b}\n- {a: b, a: c}\n- {a: c}\n");
  EXPECT_EQ(write_json(read_manifest(long_comment + text)), write_json(read_manifest(text)));
}

TEST(Repeats, WhatIsSharedDoesNotDependOnAddresses) {
  std::string text;
  for (int number = 0; number < 20'000; ++number) append(text, "- a: [{b: ", number * 7919 % 1500, "}]\n");
  std::vector<Value> kept;  // so that each reading has other addresses
  std::set<std::size_t> steps;
  for (int round = 0; round < 4; ++round) {
    const Budget budget({});
    kept.push_back(read_manifest(text));
    steps.insert(Budget::steps_spent());
  }
  EXPECT_EQ(steps.size(), 1U);
}

TEST(Repeats, ALargeManifestReadsAsASmallOne) {
  testing::Dice dice;
  for (int round = 0; round < 5000; ++round) {
    const std::string one = testing::random_yaml(dice);
    const auto expected = read_everyday(one, Content::manifest);
    if (!expected || one.starts_with("---")) continue;
    EXPECT_TRUE(identical(read_everyday(long_comment + one, Content::manifest).value(), *expected)) << one;
  }
}

}  // namespace
}  // namespace chartplan::yaml
