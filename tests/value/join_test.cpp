#include "core/value/join.h"

#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "core/value/truth.h"
#include "tests/value/unknowns.h"

namespace chartplan::testing {
namespace {

const Value condition = input("on", UnknownType::boolean);

Value either_of(const Value& if_true, const Value& if_false) { return Join(&condition.hole())(if_true, if_false); }

TEST(Join, KeepsTheWordsOrLinesThatTwoStringsShare) {
  for (const auto& [if_true, if_false, expected] : {std::tuple{"same", "same", "same"},
                                                    {"a-on-z", "a-off-z", "a-?-z"},
                                                    {"é", "è", "?"},
                                                    {"a: 1\nb: x y\nc: 3", "a: 1\nb: x, z\nc: 3", "a: 1?\nc: 3"}}) {
    EXPECT_EQ(replace_all(display(either_of(if_true, if_false)), unknown_label, "?"), expected);
  }
}

TEST(Join, KnowsHowTheLinesThatDifferAreIndented) {
  const Text text = reveal_text(either_of("a:\n  b: 1\n    - c\nd: 1", "a:\n  b: 1\nd: 1"));
  ASSERT_EQ(text.gaps.size(), 1U);
  EXPECT_EQ(text.gaps[0].hole->taints().lines.value().depth, line_depth(4, /*is_item=*/true));
}

TEST(Join, TiesItsTruthToTheCondition) {
  EXPECT_EQ(known_truth(either_of(true, "a")), true);
  EXPECT_EQ(known_truth(either_of(false, "")), false);
  const Value opposite = either_of(Value(), Value::of_int(1));
  EXPECT_EQ(opposite.hole().condition().id, condition.hole().condition().id);
  EXPECT_TRUE(opposite.hole().is_negated());
}

TEST(Join, DoesNotTellThatASecretEqualsTheOtherSide) {
  EXPECT_TRUE(has_holes(either_of(mark_sensitive("same"), "same")));
  EXPECT_TRUE(has_secrets(either_of(input("a"), mark_sensitive(input("a")))));
}

TEST(Join, TellsEqualMapsApartUnlessTheBranchMadeThem) {
  const Value old = Value::of_map();
  const Join join(&condition.hole(), Map::next_serial());
  EXPECT_TRUE(join(old, Value::of_map()).is_unknown());
  EXPECT_TRUE(join(Value::of_map(), Value::of_map()).is_map());
}

TEST(Join, AnEntryOnOneSideMayBeAbsent) {
  const Value entry = "a";
  const Join join(&condition.hole());
  const Value perhaps = join.entry(&entry, nullptr);
  EXPECT_TRUE(may_be_absent(perhaps));
  EXPECT_TRUE(may_be_absent(join.entry(&entry, &perhaps)));
  EXPECT_FALSE(may_be_absent(join.entry(&entry, &entry)));
}

}  // namespace
}  // namespace chartplan::testing
