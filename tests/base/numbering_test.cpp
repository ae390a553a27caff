#include "core/base/numbering.h"

#include <gtest/gtest.h>

#include <string>

namespace chartplan {
namespace {

TEST(Numbering, GivesEachKeyTheNumberOfItsFirstComing) {
  Numbering<std::string> numbering(3);
  EXPECT_EQ(numbering.number_of("b"), 0U);
  EXPECT_EQ(numbering.number_of(""), 1U);
  EXPECT_EQ(numbering.number_of("b"), 0U);
  EXPECT_TRUE(numbering.add("a"));
  EXPECT_FALSE(numbering.add(""));
  EXPECT_EQ(numbering.size(), 3U);
}

// The keys differ only in their high bits, so all have one tag.
TEST(Numbering, HoldsAsManyKeysAsItWasMadeFor) {
  for (std::size_t count = 0; count < 300; ++count) {
    Numbering<std::uint64_t> numbering(count);
    for (std::uint64_t key = 0; key < count; ++key) ASSERT_EQ(numbering.number_of(key << 32U), key);
    for (std::uint64_t key = 0; key < count; ++key) ASSERT_EQ(numbering.number_of(key << 32U), key);
  }
}

}  // namespace
}  // namespace chartplan
