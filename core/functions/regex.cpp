// Regular expressions. A bad one is an error everywhere but in regexMatch.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/numbers.h"
#include "core/base/pattern.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

Pattern valid_pattern(std::string_view expression) {
  Pattern pattern(expression);
  if (const auto fault = pattern.fault()) fail(*fault);
  return pattern;
}

std::size_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

bool regex_match(std::string_view expression, std::string_view text) {
  const Pattern pattern(expression);
  return !pattern.fault() && pattern.matches(text);
}

bool must_regex_match(std::string_view expression, std::string_view text) {
  return valid_pattern(expression).matches(text);
}

std::string_view regex_find(std::string_view expression, std::string_view text) {
  std::string_view found;
  valid_pattern(expression).each_match(text, 1, 1, [&](Pattern::Groups match) { found = match[0]; });
  return found;
}

Ref<List> regex_find_all(std::string_view expression, std::string_view text, std::int64_t most) {
  std::vector<Value> found;
  valid_pattern(expression).each_match(text, 1, most, [&](Pattern::Groups match) {
    check_collection_size(found.size() + 1);
    found.emplace_back(match[0]);
  });
  return make<List>(std::move(found), &string_list_type, /*is_nil, if empty*/ true);
}

// An empty match at either end of the text splits nothing off.
Ref<List> regex_split(std::string_view expression, std::string_view text, std::int64_t most) {
  const Pattern pattern = valid_pattern(expression);
  std::vector<Value> parts;
  if (most == 0) return make<List>(parts, &string_list_type, /*is_nil=*/true);
  std::size_t start = 0;
  std::size_t end = 0;
  pattern.each_match(text, 1, most, [&](Pattern::Groups match) {
    if (std::ssize(parts) + 1 == most) return;
    check_collection_size(parts.size() + 1);
    end = offset_in(text, match[0]);
    if (end + match[0].size() > 0) parts.emplace_back(text.substr(start, end - start));
    start = end + match[0].size();
  });
  if (end != text.size() || (text.empty() && !expression.empty())) parts.emplace_back(text.substr(start));
  return make<List>(std::move(parts), &string_list_type);
}

// A piece of a replacement: literal text, and then the first of these groups that took part in the match.
struct Insertion {
  std::string_view text;
  std::vector<std::size_t> groups = {};  // several may have one name
};

// Takes `name` or `{name}` from the front. The name is as long as it can be, so $1x names the group "1x".
std::optional<std::string_view> take_group_name(std::string_view& text) {
  const std::size_t start = text.starts_with('{') ? 1 : 0;
  std::size_t end = start;
  while (end < text.size()) {
    const utf8::Rune rune = utf8::first(text.substr(end));
    if (!utf8::is_letter(rune.code) && !utf8::is_digit(rune.code) && rune.code != '_') break;
    end += rune.size;
  }
  if (end == start || (start == 1 && !text.substr(end).starts_with('}'))) return std::nullopt;
  const std::string_view name = text.substr(start, end - start);
  text.remove_prefix(end + start);
  return name;
}

std::vector<std::size_t> groups_of(const Pattern& pattern, std::string_view name) {
  const auto number = name.size() > 1 && name[0] == '0' ? std::nullopt : parse_int(name);
  if (!number) return pattern.groups_named(name);
  if (std::cmp_greater_equal(*number, pattern.group_count())) return {};
  return {static_cast<std::size_t>(*number)};
}

std::vector<Insertion> insertions_of(const Pattern& pattern, std::string_view replacement) {
  std::vector<Insertion> insertions;
  for (std::size_t dollar = 0; (dollar = replacement.find('$')) != std::string_view::npos;) {
    check_collection_size(insertions.size() + 1);
    const std::string_view through_dollar = replacement.substr(0, dollar + 1);
    replacement.remove_prefix(dollar + 1);
    if (const auto name = take_group_name(replacement)) {
      insertions.push_back({through_dollar.substr(0, dollar), groups_of(pattern, *name)});
    } else {
      insertions.push_back({through_dollar});
      if (replacement.starts_with('$')) replacement.remove_prefix(1);
    }
  }
  insertions.push_back({replacement});
  return insertions;
}

std::string replace_matches(const Pattern& pattern, std::string_view text, const std::vector<Insertion>& insertions) {
  std::size_t last_group = 0;
  std::size_t steps = insertions.size();
  for (const auto& [literal, groups] : insertions) {
    if (!groups.empty()) last_group = std::max(last_group, groups.back());
    steps += groups.size() / 16;
  }
  std::string out;
  std::size_t copied = 0;
  pattern.each_match(text, last_group + 1, -1, [&](Pattern::Groups match) {
    spend_steps(steps);
    const std::size_t start = offset_in(text, match[0]);
    out += text.substr(copied, start - copied);
    copied = start + match[0].size();
    for (const auto& [literal, groups] : insertions) {
      const auto group = std::ranges::find_if(groups, [&](std::size_t it) { return match[it].data() != nullptr; });
      append(out, literal, group != groups.end() ? match[*group] : "");
      check_string_size(out.size());
    }
  });
  return out.append(text.substr(copied));
}

std::string regex_replace(std::string_view expression, std::string_view text, std::string_view replacement) {
  const Pattern pattern = valid_pattern(expression);
  return replace_matches(pattern, text, insertions_of(pattern, replacement));
}

std::string regex_replace_literal(std::string_view expression, std::string_view text, std::string_view replacement) {
  return replace_matches(valid_pattern(expression), text, {{replacement}});
}

std::string quote_meta(std::string_view text) {
  constexpr std::string_view special = "\\.+*?()|[]{}^$";
  spend_steps(text.size() / 16);
  std::string out;
  for (const char c : text) append(out, special.find(c) != std::string_view::npos ? "\\" : "", c);
  return out;
}

}  // namespace

void define_regex(FunctionTable& table) {
  define<regex_match>(table, "regexMatch");
  define<must_regex_match>(table, "mustRegexMatch");
  define<regex_find>(table, "regexFind", "mustRegexFind");
  define<regex_find_all>(table, "regexFindAll", "mustRegexFindAll");
  define<regex_split>(table, "regexSplit", "mustRegexSplit");
  define<regex_replace>(table, "regexReplaceAll", "mustRegexReplaceAll");
  define<regex_replace_literal>(table, "regexReplaceAllLiteral", "mustRegexReplaceAllLiteral");
  define<quote_meta>(table, "regexQuoteMeta");
}

}  // namespace chartplan::functions
