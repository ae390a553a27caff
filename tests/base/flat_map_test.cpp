#include "core/base/flat_map.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace chartplan {
namespace {

TEST(FlatMap, KeepsWhatAKeyGotFirstAndTheOrderOfTheKeys) {
  FlatMap<std::string, int> map;
  EXPECT_EQ(map.find(""), nullptr);
  EXPECT_EQ(map.add("b", 1), 1);
  EXPECT_EQ(map[""]++, 0);
  EXPECT_EQ(map.add("b", 2), 1);
  map["a"] = 3;
  using Entries = std::vector<std::pair<std::string, int>>;
  EXPECT_EQ(Entries(map.begin(), map.end()), (Entries{{"b", 1}, {"", 1}, {"a", 3}}));
  EXPECT_EQ(map.at("a"), 3);
  EXPECT_THROW(map.at("c"), std::out_of_range);
}

template <typename Hash>
void expect_entries_to_stay(std::size_t count) {
  FlatMap<std::size_t, std::size_t, Hash> map;
  std::vector<const std::size_t*> entries;
  for (std::size_t key = 0; key < count; ++key) {
    ASSERT_FALSE(map.contains(key));
    entries.push_back(&map.add(key, key * 3));
  }
  ASSERT_EQ(map.size(), count);
  for (std::size_t key = 0; key < count; ++key) {
    ASSERT_EQ(map.find(key), entries[key]);
    ASSERT_EQ(*entries[key], key * 3);
  }
}

TEST(FlatMap, EntriesStayWhereTheyAreAsItGrows) { expect_entries_to_stay<std::hash<std::size_t>>(50'000); }

TEST(FlatMap, TellsApartKeysOfOneHash) {
  expect_entries_to_stay<decltype([](std::size_t key) { return key % 3; })>(500);
}

TEST(FlatMap, KeysCannotBeChosenToCrowd) {
  static std::size_t comparisons = 0;
  struct Key {
    std::uint64_t hash;
    bool operator==(const Key& other) const { return ++comparisons, hash == other.hash; }
  };
  constexpr std::uint64_t undoes_the_stirring = 0xF1DE83E19937733DU;
  FlatMap<Key, bool, decltype([](Key key) { return key.hash; })> map;
  for (std::uint64_t number = 0; number < 2000; ++number) map.add({number * undoes_the_stirring});
  EXPECT_LT(comparisons, 2000U);
}

TEST(FlatSet, SaysWhetherAKeyIsNew) {
  FlatSet<std::string> set;
  EXPECT_TRUE(set.add("a"));
  EXPECT_FALSE(set.add("a"));
  EXPECT_TRUE(set.contains("a"));
  EXPECT_FALSE(set.contains("b"));
}

}  // namespace
}  // namespace chartplan
