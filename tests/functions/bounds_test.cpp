// Where we part from Helm on purpose: no call runs away, and none depends on the order of a Go map.
#include <gtest/gtest.h>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "tests/functions/judge.h"

namespace chartplan::testing {
namespace {

Verdict verdict_of(std::string_view text) { return our_verdict(std::string(text), default_helm_version()); }

TEST(Bounds, ACallThatWouldRunAwayNamesTheLimit) {
  constexpr std::string_view setup =
      R"({{ $big := repeat 50000 "a " }}{{ $loop := dict }}{{ $_ := set $loop "self" $loop }})"
      R"({{ $other := dict }}{{ $_ := set $other "self" $other }})"
      R"({{ $wide := list 1 }}{{ range 60 }}{{ $wide = list $wide $wide }}{{ end }})";
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"until 2000000000", "collection_items"},
      {"untilStep -9223372036854775808 9223372036854775807 1", "collection_items"},
      {"seq 2000000000", "collection_items"},
      {R"(splitList "" $big)", "collection_items"},
      {R"(regexFindAll "" $big -1)", "collection_items"},
      {"concat (until 9000) (until 9000)", "collection_items"},
      {R"(repeat 10000000000 "a")", "string_bytes"},
      {R"(indent 9223372036854775807 "a")", "string_bytes"},
      {R"(nindent 100000 (repeat 100000 "\n"))", "string_bytes"},
      {R"(replace "" $big $big)", "string_bytes"},
      {R"(replace "a" $big $big)", "string_bytes"},
      {R"(regexReplaceAll "a" $big $big)", "string_bytes"},
      {"wrapWith 1 $big $big", "string_bytes"},
      {"join $big (until 9000)", "string_bytes"},
      {R"(printf "%1000000d" (until 9000))", "string_bytes"},
      {R"(printf (repeat 9000 "%[1]s") $big)", "string_bytes"},
      {R"(clean (repeat 20000 "/"))", "collection_items"},
      {R"(regexMatch `\pL{300}` "")", "steps"},
      {"derivePassword 1 `long` `a` `b` `c` | bcrypt | bcrypt | bcrypt", "steps"},
      {"genPrivateKey `rsa`", "steps"},
      {"uniq (until 9000)", "steps"},
      {"toString $wide", "steps"},
      {"deepCopy $wide", "steps"},
      {"toString $loop", "nesting"},
      {"deepCopy $loop", "nesting"},
      {"deepEqual $loop $other", "nesting"},
      {"merge $loop $other", "nesting"},
  };
  for (const auto& [call, limit] : cases) {
    const Budget budget({.nesting = 500, .steps = 300'000, .string_bytes = 2'000'000, .collection_items = 10'000});
    const Verdict verdict = verdict_of(concat(setup, "{{ $_ := ", call, " }}"));
    EXPECT_TRUE(verdict.failed && contains(verdict.text, limit)) << call << ": " << verdict.shown();
  }
}

TEST(Bounds, PatternsStillMatchAfterTheCacheHasOverflowed) {
  EXPECT_EQ(verdict_of(R"({{ range 2 }}{{ range 200 }}{{ if not (regexMatch (printf "^%d$" .) (toString .)) }}miss)"
                       R"({{ end }}{{ end }}.{{ end }})")
                .text,
            "..");
}

TEST(MapOrder, KeysAndValuesComeSortedByKey) {
  EXPECT_EQ(verdict_of(R"({{ $m := dict "b" 1 "c" 2 "a" 3 }}{{ keys $m (dict "0" 0) }} {{ values $m }})").text,
            "[a b c 0] [3 1 2]");
}

}  // namespace
}  // namespace chartplan::testing
