#include <gtest/gtest.h>

#include "core/value/marks.h"
#include "core/value/pointer.h"
#include "core/value/value.h"
#include "tests/value/unknowns.h"

namespace chartplan::testing {
namespace {

TEST(SensitiveDeathTest, AnOrdinaryAccessorAbortsInABuildWithAssertions) {
#ifdef NDEBUG
  GTEST_SKIP() << "this build has no assertions";
#endif
  constexpr const char* message = "a sensitive value was read";
  const Value map = Value::of_map({{"a", "b"}}).with_sensitive();
  EXPECT_DEATH(Value("a").with_sensitive().string(), message);
  EXPECT_DEATH(Value("a").with_sensitive().string_or(), message);
  EXPECT_DEATH(Value::of_int(1).with_sensitive().number(), message);
  EXPECT_DEATH(Value::of_list().with_sensitive().items(), message);
  EXPECT_DEATH(map["a"], message);
  EXPECT_DEATH(find_pointer(map, "/a"), message);
}

TEST(Sensitive, AChildKeepsTheMarkUnlessItIsRevealed) {
  const Value map = Value::of_map({{"a", Value::of_map({{"b", "c"}})}}).with_sensitive();
  EXPECT_EQ(display(map.child("a").child("b")), sensitive_label);
  EXPECT_EQ(map.revealed()["a"]["b"].string(), "c");
  EXPECT_EQ(reveal_at(map, "/a/b")->string(), "c");
  EXPECT_TRUE(has_secrets_at(map, "/a/b"));
  EXPECT_TRUE(map.sensitive_if(false).is_sensitive());
  EXPECT_TRUE(rewrite(map, {"/a/b"}, [](auto&, auto&) { return Value("d"); }).is_sensitive());
}

TEST(Sensitive, ACopyOfAMapKeepsItsSecretAndUnlistedKeys) {
  const Value map = Value::of_map({{"hunter2", "a"}});
  map.map().mark_secret_keys();
  map.map().set_unlisted(input("more", UnknownType::map));
  const Value rewritten = rewrite(map, {"/hunter2"}, [](auto&, auto&) { return Value("b"); });
  for (const Value& copy : {deep_copy(map), rewritten, Value(map.map().with_entries({}))}) {
    EXPECT_TRUE(copy.map().has_secret_keys());
    EXPECT_TRUE(has_holes(copy));
  }
  EXPECT_FALSE(has_secrets(reveal(map)));
  EXPECT_TRUE(has_holes(reveal(map)));
}

}  // namespace
}  // namespace chartplan::testing
