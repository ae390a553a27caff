#include "core/value/tokens.h"

#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "tests/value/unknowns.h"

namespace chartplan::testing {
namespace {

TEST(Tokens, AreNotConfusedWithTextThatLooksLikeOne) {
  const Value hole = input("a");
  const Value token = Tokens({&hole, 1}, View::real).substitute(hole);
  const Value text = joined({token, hole, "7"});
  Tokens tokens({&text, 1}, View::real);
  const Value plain = tokens.substitute(text);
  EXPECT_EQ(tokens.restore(plain.string()), reveal_text(text));
}

TEST(Tokens, OfTheShownViewDoNotDependOnASecret) {
  const auto shown = [](const Value& secret) {
    const Value text = joined({"a", mark_sensitive(secret)});
    return Tokens({&text, 1}, View::shown).substitute(text);
  };
  const Value token = shown("hunter2");
  EXPECT_FALSE(contains(token.string(), "hunter2"));
  EXPECT_TRUE(identical(shown(token), token));
}

TEST(Tokens, PrintingKeepsWhatIsKnownAndPublic) {
  const Value printed = print_marked(Value::of_list({"a", mark_sensitive(Value::of_int(7))}));
  EXPECT_EQ(display(printed), "[a (sensitive)]");
  EXPECT_EQ(display(reveal(printed)), "[a 7]");
  EXPECT_EQ(display(print_marked(Value::of_map({{"a", input("a")}}))), "map[a:(known after apply)]");
  EXPECT_TRUE(print_marked(Value::of_map({{"a", input("may be absent", UnknownType::any)}})).is_unknown());
}

}  // namespace
}  // namespace chartplan::testing
