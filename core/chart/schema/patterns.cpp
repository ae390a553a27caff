#include "core/chart/schema/patterns.h"

#include "core/base/pattern.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::chart::schema {
namespace {

constexpr bool is_ordinary(char c) { return c >= ' ' && c <= '~' && c != '\\' && c != '[' && c != ']'; }

bool take_common_escape(std::string_view& rest) {
  if (rest.size() < 2 || rest[0] != '\\' || !contains(R"(dDsSwW.-+*?/\$^|()[]{})", rest.substr(1, 1))) return false;
  rest.remove_prefix(2);
  return true;
}

// From just after the opening bracket.
bool take_common_class(std::string_view& rest) {
  take_prefix(rest, "^");
  do {
    const bool is_range = rest.size() > 2 && rest[1] == '-' && rest[2] != ']';
    if (take_common_escape(rest)) {
      if (rest.starts_with('-') && !rest.starts_with("-]")) return false;
    } else if (rest.empty() || !is_ordinary(rest[0]) || (is_range && (!is_ordinary(rest[2]) || rest[2] < rest[0]))) {
      return false;
    } else {
      rest.remove_prefix(is_range ? 3 : 1);
    }
  } while (!take_prefix(rest, "]"));
  return true;
}

// Recognizes everyday patterns without compiling them. False means only that RE2 has to judge.
bool is_evidently_valid(std::string_view rest) {
  if (rest.size() > 1000) return false;
  int open_groups = 0;
  while (!rest.empty()) {
    if (take_prefix(rest, "^") || take_prefix(rest, "$") || take_prefix(rest, "|")) continue;
    if (take_prefix(rest, "(?:") || take_prefix(rest, "(")) {
      ++open_groups;
      continue;
    }
    if (take_prefix(rest, ")")) {
      if (--open_groups < 0) return false;
    } else if (take_prefix(rest, "[")) {
      if (!take_common_class(rest)) return false;
    } else if (!take_common_escape(rest)) {
      if (!is_ordinary(rest[0]) || contains("*+?{", take_bytes(rest, 1))) return false;
    }
    take_while(rest, [](char c) { return c == '*' || c == '+' || c == '?'; }, 1);
  }
  return open_groups == 0;
}

}  // namespace

bool is_valid_pattern(std::string_view pattern) { return is_evidently_valid(pattern) || !Pattern(pattern).fault(); }

}  // namespace chartplan::chart::schema
