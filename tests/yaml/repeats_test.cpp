#include "core/yaml/repeats.h"
#include "core/yaml/everyday/everyday.h"

#include <gtest/gtest.h>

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
