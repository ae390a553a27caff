#include "core/value/lines.h"

#include <gtest/gtest.h>

#include "tests/value/unknowns.h"

namespace chartplan::testing {
namespace {

TEST(Lines, TheShallowestLineThatStartsInsideCounts) {
  EXPECT_EQ(lines_of({"a\n    b\n  c"}).depth, line_depth(2, false));
  EXPECT_EQ(lines_of({"\n  - a"}).depth, line_depth(2, true));
  EXPECT_EQ(lines_of({"\n# comment\n\n  a"}).depth, line_depth(2, false));
  EXPECT_EQ(lines_of({"a"}).depth, Lines::none);
}

TEST(Lines, TellWhatHappensAtEitherEnd) {
  EXPECT_FALSE(lines_of({" \na"}).touches_line);
  EXPECT_TRUE(lines_of({"- a"}).starts_item);
  EXPECT_TRUE(lines_of({"\n---\na"}).starts_document);
  EXPECT_FALSE(lines_of({"a\n---"}).starts_document);
  EXPECT_EQ(lines_of({"a\n   "}).last_indent, 3);
}

TEST(Lines, AHoleThatMayBeEmptyLeavesItsLineBlank) {
  EXPECT_EQ(lines_of(reveal_text(joined({"\n  ", input("a")}))).last_indent, Lines::none);
  EXPECT_EQ(lines_of(reveal_text(joined({"\n  ", input("a", UnknownType::string_or_empty)}))).last_indent, 2);
}

TEST(Lines, EitherCoversBothAndIndentingMovesThem) {
  const Lines both = either(lines_of({"\n    a"}), lines_of({"x\n  b"}));
  EXPECT_TRUE(both.touches_line);
  EXPECT_EQ(both.indented(4).depth, line_depth(6, false));
}

}  // namespace
}  // namespace chartplan::testing
