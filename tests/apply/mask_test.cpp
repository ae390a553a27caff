#include "core/apply/mask.h"

#include <gtest/gtest.h>

#include "core/value/print.h"
#include "core/yaml/yaml.h"

namespace chartplan::apply {
namespace {

TEST(Mask, FindsASecretHoweverOftenItIsQuoted) {
  for (const char* secret : {"hunter22", R"(qzx"wvk&jyq)", "qzx\nwvk\\njyq", "пароль"}) {
    Mask mask;
    mask.add(secret);
    std::string text = yaml::write_json(secret);
    for (int times = 0; times < 4; ++times, text = go_quote(text)) {
      std::string shown = mask.strike_from("Invalid value: " + text);
      std::erase_if(shown, [](char c) { return c == '"' || c == '\\'; });
      EXPECT_EQ(shown, "Invalid value: (sensitive)") << text;
    }
  }
}

TEST(Mask, FindsEachLineOfASecretAndLeavesShortOnesAlone) {
  Mask mask;
  mask.add("first line\nsecond line");
  mask.add("true");
  EXPECT_EQ(mask.strike_from("it is true: second line"), "it is true: (sensitive)");
}

}  // namespace
}  // namespace chartplan::apply
