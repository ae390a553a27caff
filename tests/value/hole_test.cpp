#include "core/value/hole.h"

#include <gtest/gtest.h>

#include <array>

#include "tests/value/unknowns.h"

namespace chartplan::testing {
namespace {

TEST(NewHole, CarriesEveryTaintAndNoRefinement) {
  const Value map = Value::of_map();
  const Value tainted = NewHole::derived("a", std::array{input("b"), map, Value("{{\n")})
                            .sensitive()
                            .non_empty()
                            .serializing(input("b"))
                            .value();
  const auto hole = NewHole::derived("b", std::array{tainted, input("a")}).finish();
  EXPECT_EQ(hole->sources(), (std::vector<Source>{{Source::Kind::input, "a"}, {Source::Kind::input, "b"}}));
  const Taints& taints = hole->taints();
  EXPECT_TRUE(taints.sensitive && taints.lines && taints.may_hold_actions && taints.may_restyle);
  ASSERT_EQ(taints.ingredients.size(), 1U);
  EXPECT_EQ(&taints.ingredients[0].hole().taints().ingredients.at(0).map(), &map.map());
  EXPECT_FALSE(hole->known().truth);
  EXPECT_TRUE(hole->known().serialized.is_nil());
}

TEST(NewHole, TheTextOfAHoleKeepsItsLinesAndMayBeEmpty) {
  const auto list = NewHole::copy_of(input("a").hole()).laid_out({.depth = 5}).finish();
  const auto text = NewHole::text_of("trim", *list).finish();
  EXPECT_TRUE(list->is_non_empty());
  EXPECT_FALSE(text->is_non_empty());
  EXPECT_EQ(text->taints().lines, Lines{.depth = 5});
}

TEST(NewHole, DroppingItsChoicesLosesNoLines) {
  const Value choice = NewHole::derived("", std::array{input("a")}).one_of({"a\nb", true}).value();
  EXPECT_TRUE(has_structure(NewHole::copy_of(choice.hole()).detached().value()));
}

TEST(Hole, IsNotIdenticalToItsMarkedCopy) {
  EXPECT_TRUE(identical(input("a"), input("a")));
  EXPECT_FALSE(identical(input("a"), input("b")));
  EXPECT_FALSE(identical(input("a"), mark_sensitive(input("a"))));
  EXPECT_FALSE(identical(joined({"x", input("a")}), joined({"x", mark_sensitive(input("a"))})));
  EXPECT_TRUE(identical(input("a"), reveal(mark_sensitive(input("a")))));
}

}  // namespace
}  // namespace chartplan::testing
