#include "core/planner/why/shown_text.h"

#include <algorithm>
#include <span>

#include "core/base/budget.h"
#include "core/base/strings.h"

namespace chartplan::planner {
namespace {

constexpr std::size_t searches_worth_an_index = 32;

bool stands_at(std::size_t at, std::string_view shown, std::string_view text) {
  const std::size_t end = at + text.size();
  return shown.substr(at).starts_with(text) && (at == 0 || !is_alnum(shown[at - 1])) &&
         (end == shown.size() || !is_alnum(shown[end]));
}

// Calls visit(word, where it starts).
void for_each_word(std::string_view text, const auto& visit) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && is_alnum(text[at])) ++at;
    if (at > start) visit(text.substr(start, at - start), start);
  }
}

}  // namespace

bool shows(std::string_view shown, std::string_view text) {
  for (std::size_t at = shown.find(text); at != std::string_view::npos; at = shown.find(text, at + 1)) {
    if (stands_at(at, shown, text)) return true;
  }
  return false;
}

bool ShownText::shows(std::string_view text) {
  if (++searches_ == searches_worth_an_index)
    for_each_word(shown_, [&](std::string_view word, std::size_t start) { words_[word].push_back(start); });
  if (searches_ < searches_worth_an_index || std::ranges::none_of(text, is_alnum)) return planner::shows(shown_, text);

  // The text can stand only where its rarest word does.
  std::span<const std::size_t> starts;
  std::size_t offset = std::string_view::npos;
  for_each_word(text, [&](std::string_view word, std::size_t start) {
    const auto found = words_.find(word);
    const auto own = found != words_.end() ? std::span(found->second) : std::span<std::size_t>();
    if (offset != std::string_view::npos && own.size() >= starts.size()) return;
    starts = own;
    offset = start;
  });
  check_cancelled();
  return std::ranges::any_of(
      starts, [&](std::size_t start) { return start >= offset && stands_at(start - offset, shown_, text); });
}

}  // namespace chartplan::planner
