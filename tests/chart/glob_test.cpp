#include "core/chart/glob.h"

#include <gtest/gtest.h>

namespace chartplan::chart {
namespace {

using enum Glob::Syntax;

TEST(Glob, MatchesByTheRulesOfItsSyntax) {
  const struct {
    Glob::Syntax syntax;
    std::string_view pattern, text;
    bool matches;
  } cases[] = {
      {path, "*.txt", "a.txt", true},
      {path, "*.txt", "d/a.txt", false},
      {key, "*.txt", "d/a.txt", true},
      {path, "a?c", "aéc", true},
      {path, "a?c", "a/c", false},
      {path, "[a-cx]", "x", true},
      {path, "[^a-c]", "b", false},
      {path, "\\*", "*", true},
      {path, "\\*", "a", false},
      {path, "{a,b}", "a", false},
      {path, "", "", true},
      {path, "a*a", "a", false},
      {files, "**.txt", "d/a.txt", true},
      {files, "{a,b{c,d}}", "bd", true},
      {files, "{a,b{c,d}}", "b", false},
      {files, "[!a-c]", "d", true},
      {files, "[xa-c]", "b", false},
      {files, "a/**/b", "a/b", true},
      {files, "a/**/*b", "a/b", false},
      {files, "a/**/*b", "a/x/y/b", true},
  };
  for (const auto& [syntax, pattern, text, matches] : cases) {
    const auto glob = Glob::parse(pattern, syntax);
    EXPECT_TRUE(glob && glob->matches(text) == matches) << pattern << " on " << text;
  }
}

TEST(Glob, RejectsMalformedPatterns) {
  for (const auto* pattern : {"[", "[]", "[a", "[a-]", "[-a]", "a\\"})
    EXPECT_FALSE(Glob::parse(pattern, path)) << pattern;
  for (const auto* pattern : {"[", "[]", "[a-fx]", "[z-a]"}) EXPECT_FALSE(Glob::parse(pattern, files)) << pattern;
}

TEST(Glob, DoesNotBacktrack) {
  std::string pattern;
  for (int i = 0; i < 100; ++i) pattern += "{*,a}a";
  const auto glob = Glob::parse(pattern + "b*", files);
  EXPECT_TRUE(glob && !glob->matches(std::string(200, 'a')));
}

}  // namespace
}  // namespace chartplan::chart
