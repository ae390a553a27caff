#include "core/chart/loading/ignore.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/file_path.h"

namespace chartplan::chart {

IgnoreRules::IgnoreRules(std::string_view text, const std::string& file) {
  int number = 0;
  for (const std::string_view line : split(text, "\n")) {
    ++number;
    const std::string_view rule = trim_space(line);
    if (rule.empty() || rule.starts_with('#')) continue;
    if (contains(rule, "**")) throw Error(ErrorCode::chart, "Helm does not support ** in a rule", {file, number});
    if (!add(rule)) throw Error(ErrorCode::chart, "the rule is not a valid pattern", {file, number});
  }
  add("templates/.?*");
}

bool IgnoreRules::add(std::string_view rule) {
  const bool is_negated = take_prefix(rule, "!");
  const bool is_for_folders = rule.ends_with('/');
  if (is_for_folders) rule.remove_suffix(1);
  const bool is_for_whole_path = contains(rule, "/");
  take_prefix(rule, "/");
  auto pattern = Glob::parse(rule, Glob::Syntax::path);
  if (pattern) rules_.push_back({std::move(*pattern), is_negated, is_for_folders, is_for_whole_path});
  return pattern.has_value();
}

// Unlike in .gitignore, a negated rule brings nothing back: it ignores all that it does not match.
bool IgnoreRules::ignores(std::string_view path, bool is_folder) const {
  spend_steps(rules_.size());
  return std::ranges::any_of(rules_, [&](const Rule& rule) {
    const bool matches =
        (is_folder || !rule.is_for_folders) && rule.pattern.matches(rule.is_for_whole_path ? path : base_name(path));
    return matches != rule.is_negated;
  });
}

}  // namespace chartplan::chart
