#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/value.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

using Model = std::map<std::string, std::int64_t>;

// Short ones and long ones with common starts, and with the bytes that a comparison by words could get wrong.
std::string random_key(std::mt19937& random) {
  constexpr std::string_view letters("\0a\xFF", 3);
  std::string key(random() % 2 == 0 ? 0 : random() % 14, 'a');
  for (std::size_t more = random() % 7; more > 0; --more) key += letters[random() % letters.size()];
  return key;
}

void expect_same(const Map& map, const Model& model) {
  ASSERT_EQ(map.size(), model.size());
  std::size_t index = 0;
  auto entry = map.begin();
  for (const auto& [key, number] : model) {
    ASSERT_EQ(entry->key.string(), key);
    ASSERT_EQ(entry->value.integer(), number);
    ASSERT_EQ(map.find(key), &entry->value);
    ASSERT_EQ(map.index_of(key), index);
    ASSERT_EQ(&map.at(index++), &*entry++);
  }
  ASSERT_EQ(entry, Map::end());
}

TEST(Map, KeepsItsKeysInByteOrderThroughAnyWrites) {
  std::mt19937 random(1);  // NOLINT(cert-msc*): the same on every run
  const auto map = make<Map>();
  Model model;
  for (std::int64_t round = 0; round < 20'000; ++round) {
    const std::string key = random_key(random);
    ASSERT_EQ(map->contains(key), model.contains(key));
    if (random() % 3 == 0) {
      map->erase(key);
      model.erase(key);
    } else {
      map->set(key, Value::of_int(model[key] = round));
    }
    if (round % 2000 == 0) expect_same(*map, model);
  }
  ASSERT_GT(model.size(), 1000U);
  expect_same(Map(*map), model);
  for (; !model.empty(); model.erase(model.begin())) map->erase(model.begin()->first);
  expect_same(*map, model);
  map->set("again", Value::of_int(model["again"] = 1));
  expect_same(*map, model);
}

TEST(Map, OfEqualKeysTheLastWinsAtAnySize) {
  std::mt19937 random(2);  // NOLINT(cert-msc*): the same on every run
  for (std::int64_t size = 0; size < 200; ++size) {
    std::vector<Value::Entry> entries;
    Model model;
    for (std::int64_t number = 0; number < size; ++number) {
      const std::string key = random_key(random);
      entries.push_back({key, Value::of_int(model[key] = number)});
    }
    expect_same(Map(entries), model);
  }
}

TEST(Map, TenTimesTheKeysTakeTenTimesTheSteps) {
  const auto steps_for = [](std::size_t count) {
    const Budget budget({});
    const auto map = make<Map>();
    for (std::size_t left = count; left > 0; --left) map->set(concat(1'000'000 + left), {});
    return Budget::steps_spent();
  };
  EXPECT_LE(steps_for(100'000), 11 * steps_for(10'000));
}

TEST(Map, ASealedOneRefusesEveryWriteAndItsCopyTakesAny) {
  std::vector<Value::Entry> entries{{"a", "b"}};
  const Value sealed = Value::take_map(entries, /*is_sealed=*/true);
  const Value secret = Value("c").with_sensitive();
  EXPECT_EQ(error_of([&] { sealed.map().set("a", secret); }).code(), ErrorCode::internal);
  EXPECT_EQ(error_of([&] { sealed.map().erase("a"); }).code(), ErrorCode::internal);
  EXPECT_EQ(error_of([&] { sealed.map().mark_secret_keys(); }).code(), ErrorCode::internal);
  EXPECT_FALSE(has_secrets(sealed));
  EXPECT_TRUE(has_secrets(sealed.with_sensitive()));

  const Value copy = deep_copy(sealed);
  copy.map().set("a", secret);
  EXPECT_TRUE(has_secrets(copy));
}

}  // namespace
}  // namespace chartplan::testing
