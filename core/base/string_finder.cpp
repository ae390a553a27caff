#include "core/base/string_finder.h"

#include <algorithm>
#include <map>
#include <span>

#include "core/base/budget.h"

namespace chartplan {
namespace {

constexpr std::size_t byte_values = 256;

std::size_t byte_at(std::string_view text, std::size_t at) {
  return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
}

std::size_t opening_of(std::string_view text) { return (byte_at(text, 0) * byte_values) + byte_at(text, 1); }

// Calls visit(string) for each of the sorted strings with which the text starts, the longest first.
void for_each_prefix(std::span<const std::string> strings, std::string_view text, const auto& visit) {
  const auto agreement_with = [&](const std::string& string) {
    const auto size = static_cast<std::size_t>(std::ranges::mismatch(text, string).in1 - text.begin());
    spend_steps(size / 128);
    return size;
  };
  // The last that does not sort after the text is the longest such, or else shows how long that can be.
  auto at = std::upper_bound(strings.begin(), strings.end(), text);
  if (at != strings.end()) agreement_with(*at);  // which the search has compared, at that cost
  for (; at != strings.begin(); at = std::upper_bound(strings.begin(), at, text)) {
    const std::string& string = *--at;
    text = text.substr(0, agreement_with(string));
    if (text.size() == string.size()) visit(string);
  }
}

}  // namespace

StringFinder::StringFinder(const std::set<std::string>& strings) : strings_(strings.begin(), strings.end()) {
  for (const std::string& string : strings_) {
    const std::size_t openings = string.size() == 1 ? byte_values : 1;
    for (std::size_t next = 0; next < openings; ++next) openings_.set(opening_of(string) + next);
  }
}

std::vector<StringFinder::Match> StringFinder::find_in(std::string_view text) const {
  spend_steps(text.size() / 1024);
  std::vector<Match> matches;
  std::map<const std::string*, std::size_t> ends;  // of the last match of each
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (!openings_[opening_of(rest)]) continue;
    for_each_prefix(strings_, rest, [&](const std::string& string) {
      std::size_t& end = ends[&string];
      if (at < end) return;
      end = at + string.size();
      matches.push_back({static_cast<std::size_t>(&string - strings_.data()), at, string.size()});
    });
  }
  return matches;
}

}  // namespace chartplan
