// The searches that test sixteen bytes at once find what a plain one does, wherever it stands.
#include "core/base/scan.h"

#include <gtest/gtest.h>

#include <string>

#include "core/base/search.h"

namespace chartplan::testing {
namespace {

TEST(Scan, FindsTheFirstByteAtEveryPlaceOfEverySize) {
  for (std::size_t size = 0; size < 50; ++size) {
    for (std::size_t at = 0; at <= size; ++at) {
      const std::string text = std::string(at, 'a') + std::string(size - at, '\xE9');
      EXPECT_EQ(find_byte(text, [](auto byte) { return byte > 0x7F; }), at);
      EXPECT_EQ((find_any<'b', '\xE9'>(text)), at);
    }
  }
}

TEST(Scan, FindsARarePartAfterFalseStarts) {
  for (std::size_t before = 0; before < 40; ++before) {
    for (std::size_t after = 0; after < 25; ++after) {
      for (const std::string_view middle : {"\n---", "\n--", "\n-\n--\n---"}) {
        const std::string text = std::string(before, '\n').append(middle).append(after, 'x');
        EXPECT_EQ(find_rare(text, "\n---"), text.find("\n---"));
        EXPECT_EQ(find_rare(text, "\n---", before + 1), text.find("\n---", before + 1));
      }
    }
  }
}

}  // namespace
}  // namespace chartplan::testing
