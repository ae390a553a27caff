// TOML at the edges: runaway input, and version 1.1.
#include <gtest/gtest.h>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "tests/functions/judge.h"

namespace chartplan::testing {
namespace {

TEST(Toml, RunawayInputIsRefused) {
  for (const char* text : {
           R"({{ $m := dict }}{{ $_ := set $m "m" $m }}{{ toToml $m }})",
           R"({{ $m := dict }}{{ $_ := set $m "m" (list 1 $m) }}{{ toToml $m }})",
           R"({{ print (repeat 1000000 "a.") "a = 1" | fromToml }})",
           R"({{ print "[" (repeat 1000000 `"=".`) "a]" | fromToml }})",
       }) {
    const Budget budget({.nesting = 500});
    const Verdict verdict = our_verdict(text, helm_version(4));
    EXPECT_TRUE(verdict.failed && contains(verdict.text, "`nesting`")) << text;
  }
}

TEST(Toml, DeepArraysAreAnErrorOfTheDocument) {
  EXPECT_EQ(our_verdict(R"({{ print "a = " (repeat 100000 "[") | fromToml | keys }})", helm_version(4)).text,
            "[Error]");
}

TEST(Toml, ReadsTheAdditionsOfVersion11) {
  EXPECT_EQ(our_verdict(R"({{ fromToml "a = {\n b = \"\\x41\\e\",\n}\nt = 03:04" | toToml }})", helm_version(4)).text,
            "t = 03:04:00\n\n[a]\n  b = \"A\\u001b\"\n");
}

}  // namespace
}  // namespace chartplan::testing
