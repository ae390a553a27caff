#include "core/manifest/line_diff.h"

#include <algorithm>

#include "core/base/flat_map.h"
#include "core/base/strings.h"
#include "core/manifest/alignment.h"

namespace chartplan::manifest {
namespace {

using TextLines = std::vector<std::string_view>;

std::vector<Pair> align_lines(const TextLines& before, const TextLines& after) {
  FlatMap<std::string_view, std::uint64_t> numbers;
  const auto number_lines = [&](const TextLines& lines) {
    std::vector<std::uint64_t> tokens;
    tokens.reserve(lines.size());
    for (const std::string_view line : lines) tokens.push_back(numbers.add(line, numbers.size()));
    return tokens;
  };
  const std::vector<std::uint64_t> old_tokens = number_lines(before);
  return align(old_tokens, number_lines(after));
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
  TextLines lines = split(text, "\n");
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::vector<DiffLine> diff_lines(std::string_view before, std::string_view after, std::size_t context) {
  const TextLines old_lines = lines_of(before);
  const TextLines new_lines = lines_of(after);
  const std::vector<Pair> pairs = align_lines(old_lines, new_lines);

  std::vector<DiffLine> lines;
  const auto keep = [&](auto first, std::size_t count) {
    for (; count > 0; --count, ++first) lines.push_back({DiffLine::Kind::same, new_lines[first->after]});
  };
  for (auto pair = pairs.begin(); pair != pairs.end();) {
    if (!pair->is_match()) {
      lines.push_back(pair->after == Pair::none ? DiffLine{DiffLine::Kind::removed, old_lines[pair->before]}
                                                : DiffLine{DiffLine::Kind::added, new_lines[pair->after]});
      ++pair;
      continue;
    }
    const auto end = std::find_if_not(pair, pairs.end(), [](const Pair& next) { return next.is_match(); });
    const auto run = static_cast<std::size_t>(end - pair);
    const std::size_t leading = pair == pairs.begin() ? 0 : context;
    const std::size_t trailing = end == pairs.end() ? 0 : context;
    if (run <= leading + trailing + 1) {
      keep(pair, run);
    } else {
      keep(pair, leading);
      lines.push_back({.kind = DiffLine::Kind::skipped, .skipped = run - leading - trailing});
      keep(end - static_cast<std::ptrdiff_t>(trailing), trailing);
    }
    pair = end;
  }
  return lines;
}

}  // namespace chartplan::manifest
